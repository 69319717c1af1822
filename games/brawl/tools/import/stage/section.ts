/**
 * What is solid where a plane cuts a model. Few models are watertight, so this asks nothing of how triangles are
 * joined: it draws their cut lines thickly, and fills each space that those close off and turn their backs to.
 */
import { Clipper, EndType, JoinType, type Path64, type Point64 } from "clipper2-ts";
import { type Area, extentOf, grown, merged, type Ring, ringAround, ringsOf } from "./area.ts";
import { chainsOf, type Edge, edgesOf } from "./chains.ts";
import type { Axis, Surface } from "./surface.ts";

/** All lengths are millimetres. This is half the width of the pen. */
const PEN = 25;
const STRETCH = 500;
/** What a surface with air on both sides is given: a floor under itself, and a wall behind. */
const SHEET = { floor: 350, wall: 200 };
/** A smaller sheet is a leaf or a tuft of grass. */
const SMALLEST_SHEET = 1000;
/** A space is solid if this share of its border is backs. Air has next to none, and an overlap has some fronts. */
const BACKS_OF_A_SOLID = 0.3;

const lengthOf = ([from, to]: Edge): number => Math.hypot(to.x - from.x, to.y - from.y);

/** The way to the left of an edge. */
function behind(edge: Edge, distance: number): Point64 {
  const [[from, to], share] = [edge, distance / lengthOf(edge)];
  return { x: Math.round((from.y - to.y) * share), y: Math.round((to.x - from.x) * share) };
}

function slabOf(edge: Edge): Path64 {
  const [from, to] = edge;
  const isWall = Math.abs(to.y - from.y) > 2 * Math.abs(to.x - from.x);
  const { x, y } = isWall ? behind(edge, SHEET.wall) : { x: 0, y: -SHEET.floor };
  const slab = [from, to, { x: to.x + x, y: to.y + y }, { x: from.x + x, y: from.y + y }];
  return Clipper.isPositive(slab) ? slab : slab.reverse();
}

/** An edge may border on several spaces. */
function stretchesOf(edge: Edge): Edge[] {
  const [[from, to], count] = [edge, Math.ceil(lengthOf(edge) / STRETCH)];
  const along = (_: unknown, step: number): Point64 => ({
    x: Math.round(from.x + ((to.x - from.x) * step) / count),
    y: Math.round(from.y + ((to.y - from.y) * step) / count),
  });
  return edgesOf(Array.from({ length: count + 1 }, along));
}

function beside(edge: Edge, distance: number): Point64 {
  const [[from, to], { x, y }] = [edge, behind(edge, distance)];
  return { x: ((from.x + to.x) >> 1) + x, y: ((from.y + to.y) >> 1) + y };
}

/** How many times the edges go round a point: about 1 for each mesh that it is in, closed or nearly so. */
function windingAt(edges: readonly Edge[], { x, y }: Point64): number {
  let radians = 0;
  for (const [from, to] of edges) {
    const cross = (from.x - x) * (to.y - y) - (from.y - y) * (to.x - x);
    radians += Math.atan2(cross, (from.x - x) * (to.x - x) + (from.y - y) * (to.y - y));
  }
  return radians / (2 * Math.PI);
}

export function sectionOf(surfaces: readonly Surface[], axis: Axis, at: number): Area {
  const chains = chainsOf(surfaces, axis, at);
  const edges = chains.flatMap(edgesOf);
  const rings = ringsOf(Clipper.inflatePaths(chains, PEN, JoinType.Miter, EndType.Square, 4));
  const sides = edges.flatMap(stretchesOf).map((edge) => ({
    edge,
    back: ringAround(rings, beside(edge, PEN + 5)),
    front: ringAround(rings, beside(edge, -PEN - 5)),
  }));

  const votes = new Map<Ring | undefined, number>();
  const wound = new Set<Ring>();
  for (const { edge, back, front } of sides) {
    // A space between meshes that are buried in another sees only their fronts.
    if (front?.isHole && !wound.has(front)) {
      wound.add(front);
      if (windingAt(edges, beside(edge, -PEN - 5)) > 0.75) votes.set(front, Infinity);
    }
    votes.set(back, (votes.get(back) ?? 0) + lengthOf(edge) * (1 - BACKS_OF_A_SOLID));
    votes.set(front, (votes.get(front) ?? 0) - lengthOf(edge) * BACKS_OF_A_SOLID);
  }
  const isFilled = (ring: Ring | undefined): boolean => ring?.isHole === true && (votes.get(ring) ?? 0) >= 0;
  const outlines = rings.filter((ring) => !isFilled(ring) && !isFilled(ring.parent)).map(({ path }) => path);

  // Ink on one side and air on the other is a plank that is thinner than the pen, or two copies of one sheet.
  const sheets = sides.filter(({ back, front }) => !isFilled(back) && !isFilled(front));
  const slabs = merged(sheets.map(({ edge }) => slabOf(edge)));
  const large = slabs.filter((path) => !Clipper.isPositive(path) || extentOf(path) >= SMALLEST_SHEET);
  // What is left of the pen's lines is a hair wide.
  const solids = grown(grown(outlines, -PEN - 4), 4);
  return merged([...solids, ...large]);
}
