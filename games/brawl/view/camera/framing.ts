/** Geometry of what a camera shows of the play plane. Metres have y up; pixels have y down. */

export interface Box {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** The middle of the screen on the play plane, and how many metres the screen is high there. */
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

/** However much is covered, this share of each dimension counts as free. */
const LEAST_FREE = 0.3;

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

/** The closest shot that has all of `box` in the middle of the uncovered part of the screen. */
export function frameBox(box: Readonly<Box>, { width, height, covered }: Viewport): Shot {
  const freeWidth = Math.max(width * LEAST_FREE, width - covered.left - covered.right);
  const freeHeight = Math.max(height * LEAST_FREE, height - covered.top - covered.bottom);
  const metresPerPixel = Math.max((box.right - box.left) / freeWidth, (box.top - box.bottom) / freeHeight);
  return {
    x: (box.left + box.right + (covered.right - covered.left) * metresPerPixel) / 2,
    y: (box.bottom + box.top + (covered.top - covered.bottom) * metresPerPixel) / 2,
    height: height * metresPerPixel,
  };
}

export function pixelX(shot: Readonly<Shot>, viewport: Viewport, x: number): number {
  return viewport.width / 2 + ((x - shot.x) * viewport.height) / shot.height;
}

export function pixelY(shot: Readonly<Shot>, viewport: Viewport, y: number): number {
  return viewport.height / 2 - ((y - shot.y) * viewport.height) / shot.height;
}
