/** The lines along which a plane cuts triangles. */
import { Clipper, InternalClipper, type Path64, type Point64 } from "clipper2-ts";
import { corner } from "./area.ts";
import { type Axis, normalOf, type Surface, type Triangle } from "./surface.ts";

/** The axes that run across and up a plane which is square to the key. */
export const PLANE_AXES = { x: ["z", "y"], y: ["x", "z"], z: ["x", "y"] } as const;

/** Millimetres that a line may stray from the triangles. */
const TOLERANCE = 8;
/** Millimetres. A longer gap is taken to be meant. */
const WIDEST_CRACK = 500;

export type Edge = readonly [from: Point64, to: Point64];

const keyOf = ({ x, y }: Point64): number => x * 2 ** 24 + y;

/** The back of the triangle is on the edge's left. */
function edgeOf(triangle: Triangle, axis: Axis, at: number): Edge | undefined {
  const [u, v] = PLANE_AXES[axis];
  const ends: Point64[] = [];
  let before = triangle[2].at;
  for (const { at: after } of triangle) {
    if (before[axis] > at !== after[axis] > at) {
      // In one order, so that the triangle beside it gets the very same point.
      const [low, high] = before[axis] > at ? [after, before] : [before, after];
      const share = (at - low[axis]) / (high[axis] - low[axis]);
      ends.push(corner(low[u] + (high[u] - low[u]) * share, low[v] + (high[v] - low[v]) * share));
    }
    before = after;
  }
  const [from, to] = ends;
  if (!from || !to || keyOf(from) === keyOf(to)) return undefined;
  const normal = normalOf(triangle);
  return (to.y - from.y) * normal[u] > (to.x - from.x) * normal[v] ? [from, to] : [to, from];
}

/** A chain ends where lines meet or turn back, since simplifying it there would lose a part. */
function linked(edges: readonly Edge[]): Path64[] {
  const leaving = new Map<number, Edge[]>();
  for (const edge of edges) leaving.set(keyOf(edge[0]), [...(leaving.get(keyOf(edge[0])) ?? []), edge]);
  const after = new Map<Edge, Edge>();
  for (const edge of edges) {
    const [from, to] = edge;
    const [next, other] = leaving.get(keyOf(to)) ?? [];
    if (next && !other && InternalClipper.dotProduct(from, to, next[1]) >= 0) after.set(edge, next);
  }
  const [followers, unused] = [new Set(after.values()), new Set(edges)];
  // Loose ends first, so that an open line is not begun in its middle.
  return [...edges.filter((edge) => !followers.has(edge)), ...edges].flatMap((first) => {
    const chain = [first[0]];
    for (let edge: Edge | undefined = first; edge && unused.delete(edge); edge = after.get(edge))
      chain.push(edge[1]);
    return chain.length > 1 ? [chain] : [];
  });
}

/** Lines over the cracks between chains, and under whatever is shaped like a box with no bottom. */
function mends(chains: readonly Path64[]): Path64[] {
  const starting = new Map(chains.flatMap((chain) => (chain[0] ? [[keyOf(chain[0]), chain]] : [])));
  const ending = new Map(chains.flatMap((chain) => chain.slice(-1).map((end) => [keyOf(end), chain])));
  const starts = chains.flatMap((chain) => chain.slice(0, 1));
  const looseEnds = chains.flatMap((chain) => chain.slice(-1)).filter((end) => !starting.has(keyOf(end)));
  return looseEnds.flatMap((end) => {
    let nearest: Point64 | undefined;
    let least = WIDEST_CRACK ** 2;
    for (const start of starts) {
      const gap = Clipper.distanceSqr(end, start);
      if (gap < least && !ending.has(keyOf(start))) [nearest, least] = [start, gap];
    }
    if (nearest) return [[end, nearest]];
    const line = new Set<Path64>();
    for (let at = ending.get(keyOf(end)); at?.[0] && !line.has(at); at = ending.get(keyOf(at[0])))
      line.add(at);
    const [start, ...rest] = [...line].reverse().flat();
    if (!start || start.x <= end.x || rest.length < 2) return [];
    const base = Math.max(start.y, end.y) - TOLERANCE;
    return rest.slice(0, -1).every(({ y }) => y > base) ? [[end, start]] : [];
  });
}

/** Each has the backs of its triangles on its left. One that is closed ends with its first point. */
export function chainsOf(surfaces: readonly Surface[], axis: Axis, at: number): Path64[] {
  const edges: Edge[] = [];
  for (const { triangles } of surfaces) {
    for (const triangle of triangles) {
      const isPast = triangle[0].at[axis] > at;
      if (triangle[1].at[axis] > at === isPast && triangle[2].at[axis] > at === isPast) continue;
      const edge = edgeOf(triangle, axis, at);
      if (edge) edges.push(edge);
    }
  }
  const chains = linked(edges).map((chain) => Clipper.simplifyPath(chain, TOLERANCE, false));
  return [...chains, ...mends(chains)];
}

export function edgesOf(chain: Path64): Edge[] {
  return chain.flatMap((from, index): Edge[] => {
    const to = chain[index + 1];
    return to ? [[from, to]] : [];
  });
}
