import { pixelY } from "../camera/framing.ts";
import { markerFor, type Picture, sightings } from "../camera/picture.ts";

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

/**
 * Over the head of a fighter whose feet are at (x, y), or else at the nearest edge of a view, clear of the HUD.
 * A fighter who has a view is tagged in that one.
 */
export function placeTag(
  picture: Picture,
  seat: number,
  x: number,
  y: number,
  tall: number,
): TagPlace | undefined {
  const { viewport } = picture;
  const all = sightings(picture, x, y + tall / 2);
  const own = all.filter(({ view }) => view.region.players.includes(seat));
  const among = own.length > 0 ? own : all;
  const middle = among.find(({ seen }) => seen);
  if (middle) {
    const overhead = pixelY(middle.view.shot, viewport, y + tall + HEADROOM);
    return { x: Math.round(middle.x), y: Math.round(overhead), pointing: undefined };
  }
  const marker = markerFor(picture, among, Math.min(viewport.width, viewport.height) * MARKER_INSET);
  return marker && { x: Math.round(marker.x), y: Math.round(marker.y), pointing: Math.round(marker.degrees) };
}
