import { cellsOf, type Point } from "./cells.ts";
import { distance, type Track } from "./track.ts";

/** What a view shows: the point of the world at the middle of the whole screen, and pixels to a unit. */
export interface SplitCamera extends Point {
  readonly scale: number;
}

/** One picture of the world, and the part of the screen that it gets. */
export interface SplitView {
  /** Their ids. A view has none when nobody is followed, or for a moment after its last player has gone. */
  readonly players: readonly number[];
  /** Convex, clockwise and in pixels. Together they are the view's region. */
  readonly polygons: readonly (readonly Point[])[];
  readonly camera: SplitCamera;
}

/** A straight piece of the line between two views, in pixels. */
export interface Divider {
  readonly from: Point;
  readonly to: Point;
  /** 0 where the two pictures line up, and 1 once they are half a radius out of line. */
  readonly opacity: number;
  /** The view on each hand of someone who walks it on the screen. */
  readonly left: SplitView;
  readonly right: SplitView;
}

/** How the screen is divided in one frame. There is always a view, and all have the same scale. */
export interface Split {
  readonly views: readonly SplitView[];
  readonly dividers: readonly Divider[];
}

/** The one camera on the folded world. `down` is 1 if the world's y runs down the screen, and -1 if up. */
export interface FoldedCamera extends SplitCamera {
  readonly width: number;
  readonly height: number;
  readonly down: number;
}

interface Site extends Point {
  readonly view: SplitView & { readonly players: number[]; readonly polygons: Point[][] };
}

const OPAQUE_RADII = 0.5;
/** Where cells meet at a point, rounding can leave a side this short. */
const SPECK_PIXELS = 1e-6;

function sitesOf(tracks: readonly Track[], { x, y, scale, width, height, down }: FoldedCamera): Site[] {
  const sites: Site[] = [];
  for (const track of tracks) {
    const camera = { x: x - track.shift.x, y: y - track.shift.y, scale };
    const mate = sites.find(({ view }) => distance(view.camera, camera) === 0);
    const view: Site["view"] = mate?.view ?? { players: [], polygons: [], camera };
    if (track.id !== undefined) view.players.push(track.id);
    sites.push({
      x: width / 2 + (track.x - camera.x) * scale,
      y: height / 2 + (track.y - camera.y) * scale * down,
      view,
    });
  }
  if (sites.length > 0) return sites;
  return [{ x: 0, y: 0, view: { players: [], polygons: [], camera: { x, y, scale } } }];
}

/** Each player's cell is built around the very pixel where they are drawn, so it cannot fail to hold them. */
export function divide(tracks: readonly Track[], camera: FoldedCamera, radius: number): Split {
  const sites = sitesOf(tracks, camera);
  const views = [...new Set(sites.map(({ view }) => view))];
  const dividers: Divider[] = [];
  for (const { site, corners } of cellsOf(
    views.length > 1 ? sites : sites.slice(0, 1),
    camera.width,
    camera.height,
  )) {
    const right = site.view;
    const polygon = corners.map(({ x, y }) => ({ x, y }));
    if (polygon.length > 2) right.polygons.push(polygon);
    for (const [index, from] of polygon.entries()) {
      const left = corners[index]?.across?.view;
      const to = polygon[(index + 1) % polygon.length] ?? from;
      if (!left || views.indexOf(left) <= views.indexOf(right) || distance(from, to) < SPECK_PIXELS) continue;
      const parted = Math.min(1, distance(left.camera, right.camera) / (OPAQUE_RADII * radius));
      dividers.push({ from, to, opacity: parted * (2 - parted), left, right });
    }
  }
  return { views, dividers };
}
