import type { PerspectiveCamera } from "three";
import { markerPlace, type Point, regionHolds, type SplitView } from "trifulca/client";
import { type Box, emptyBox, include, pixelX, pixelY, type Shot, type Viewport } from "./framing.ts";

/** One camera, and its part of the screen. The camera's frustum spans the whole screen. */
export interface View {
  readonly camera: PerspectiveCamera;
  /** What it shows, shake aside. */
  readonly shot: Readonly<Shot>;
  readonly region: SplitView;
}

/** A line between two views, in pixels, with a CSS colour for each hand of someone who walks it. */
export interface Seam {
  readonly from: Point;
  readonly to: Point;
  readonly opacity: number;
  readonly left: string;
  readonly right: string;
}

/** How one frame is laid out. All its views have one projection matrix, and one distance from the play plane. */
export interface Picture {
  readonly viewport: Viewport;
  readonly views: readonly View[];
  readonly seams: readonly Seam[];
}

/** Where one view puts a point of the play plane. */
export interface Sighting extends Point {
  readonly view: View;
  /** Whether that pixel belongs to the view. */
  readonly seen: boolean;
}

/** Where a marker goes, and which way its subject lies, in degrees clockwise from the right. */
export interface Marker extends Point {
  readonly degrees: number;
}

/** A point of the play plane in each view. It may be seen in none of them, or in several. */
export function sightings({ views, viewport }: Picture, x: number, y: number): Sighting[] {
  return views.map((view) => {
    const pixel = { x: pixelX(view.shot, viewport, x), y: pixelY(view.shot, viewport, y) };
    return { ...pixel, view, seen: regionHolds(view.region, pixel) };
  });
}

/** How far across the screen a point of the play plane is shown, from 0 at the left edge to 1 at the right. */
export function acrossOf(picture: Picture, x: number, y: number): number {
  const all = sightings(picture, x, y);
  const pixel = all.find(({ seen }) => seen) ?? all[0];
  return pixel ? pixel.x / picture.viewport.width : 0.5;
}

/** The marker for a point that is out of sight: `inset` pixels inside the region that comes nearest, clear of the HUD. */
export function markerFor(
  { viewport }: Picture,
  among: readonly Sighting[],
  inset: number,
): Marker | undefined {
  const { width, height, covered } = viewport;
  const free = { ...covered, right: width - covered.right, bottom: height - covered.bottom };
  let best: Marker | undefined;
  let least = Infinity;
  for (const { view, x, y } of among) {
    const place = markerPlace(view.region, { x, y }, inset, free);
    const away = place ? Math.hypot(x - place.x, y - place.y) : Infinity;
    if (!place || away >= least) continue;
    least = away;
    best = { ...place, degrees: (Math.atan2(y - place.y, x - place.x) * 180) / Math.PI };
  }
  return best;
}

/** The rectangle around a view's region, in pixels up from the bottom left corner. */
export function extentOf({ region }: View, { height }: Viewport): Box {
  const box = emptyBox();
  for (const polygon of region.polygons) for (const { x, y } of polygon) include(box, x, height - y);
  return box;
}

/** The rectangle of the play plane around what is shown by the view that comes nearest to (x, y). */
export function shownNear({ views, viewport }: Picture, x: number, y: number): Box {
  let best = { left: x, right: x, bottom: y, top: y };
  let least = Infinity;
  for (const view of views) {
    const pixels = extentOf(view, viewport);
    const metres = view.shot.height / viewport.height;
    const cornerX = view.shot.x - (viewport.width / 2) * metres;
    const cornerY = view.shot.y - view.shot.height / 2;
    const box = emptyBox();
    include(box, cornerX + pixels.left * metres, cornerY + pixels.bottom * metres);
    include(box, cornerX + pixels.right * metres, cornerY + pixels.top * metres);
    const away = Math.hypot(
      Math.max(0, box.left - x, x - box.right),
      Math.max(0, box.bottom - y, y - box.top),
    );
    if (away >= least) continue;
    least = away;
    best = box;
  }
  return best;
}
