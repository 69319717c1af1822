/** Geometry of what a camera shows of the play plane. Metres have y up; pixels have y down. */

export interface Box {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** The middle of the whole screen on the play plane, and how many metres the screen is high there. */
export interface Shot {
  x: number;
  y: number;
  height: number;
}

/** A screen in pixels, and how much of each side is covered by the HUD or a panel. */
export interface Viewport {
  readonly width: number;
  readonly height: number;
  readonly covered: Readonly<Box>;
}

export function emptyBox(): Box {
  return { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
}

/** Grows a box to hold a point, with room to each side of it and above and below. */
export function include(box: Box, x: number, y: number, roomX = 0, roomY = 0): void {
  box.left = Math.min(box.left, x - roomX);
  box.right = Math.max(box.right, x + roomX);
  box.bottom = Math.min(box.bottom, y - roomY);
  box.top = Math.max(box.top, y + roomY);
}

export function pixelX(shot: Readonly<Shot>, viewport: Viewport, x: number): number {
  return viewport.width / 2 + ((x - shot.x) * viewport.height) / shot.height;
}

export function pixelY(shot: Readonly<Shot>, viewport: Viewport, y: number): number {
  return viewport.height / 2 - ((y - shot.y) * viewport.height) / shot.height;
}
