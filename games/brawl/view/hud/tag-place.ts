import { pixelX, pixelY, type Shot, type Viewport } from "../camera/framing.ts";

/** Where a fighter's tag goes, in whole pixels. */
export interface TagPlace {
  readonly x: number;
  readonly y: number;
  /** Set when the fighter is out of the picture: which way it lies, in degrees clockwise from the right. */
  readonly pointing: number | undefined;
}

/** Metres between a head and its tag. */
const HEADROOM = 0.12;
/** How far a marker's middle stays from the edge, as a share of the screen's shorter side. */
const MARKER_INSET = 0.075;

/** Over the head of a fighter whose feet are at (x, y), or else at the nearest edge, clear of the HUD. */
export function placeTag(
  shot: Readonly<Shot>,
  viewport: Viewport,
  x: number,
  y: number,
  tall: number,
): TagPlace {
  const { width, height, covered } = viewport;
  const middleX = pixelX(shot, viewport, x);
  const middleY = pixelY(shot, viewport, y + tall / 2);
  if (middleX >= 0 && middleX <= width && middleY >= 0 && middleY <= height) {
    const overhead = pixelY(shot, viewport, y + tall + HEADROOM);
    return { x: Math.round(middleX), y: Math.round(overhead), pointing: undefined };
  }
  const inset = Math.min(width, height) * MARKER_INSET;
  const edgeX = Math.max(inset, Math.min(width - inset, middleX));
  const edgeY = Math.max(inset, Math.min(height - covered.bottom - inset, middleY));
  const degrees = (Math.atan2(middleY - edgeY, middleX - edgeX) * 180) / Math.PI;
  return { x: Math.round(edgeX), y: Math.round(edgeY), pointing: Math.round(degrees) };
}
