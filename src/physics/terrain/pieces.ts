import type { Vertex } from "../vertex.ts";
import { REACH } from "./cuts.ts";
import { areaOf, cornerAt, edgesMeet, GRID, type Patch, type Ring, subtract, turn } from "./ring.ts";

/** One part of a level, as it is before any cut. */
export interface TerrainPiece {
  /** Its outline in metres, in either winding. It may be concave, and may touch or overlap other pieces. */
  readonly points: readonly Vertex[];
  /** A core is never carved, and holds up whatever is joined to it. */
  readonly core?: boolean | undefined;
  /** The tag of its solids. The default is 0. */
  readonly tag?: number | undefined;
}

/** A piece that has been checked and put on the grid. */
export interface Piece {
  readonly index: number;
  readonly core: boolean;
  readonly tag: number;
  /** Its material before any cut, less what lies inside cores. */
  readonly patches: readonly Patch[];
}

export function readPieces(given: readonly TerrainPiece[]): Piece[] {
  const outlined = given.map(({ points, core = false, tag = 0 }, index) => ({
    ring: ringOf(points, index),
    core,
    tag,
  }));
  const cores = outlined.filter(({ core }) => core).map(({ ring }) => ring);
  return outlined.map(({ ring, core, tag }, index) => ({
    index,
    core,
    tag,
    patches: subtract([ring], core ? [] : cores),
  }));
}

function ringOf(points: readonly Vertex[], piece: number): Ring {
  const refuse = (cause: string): never => {
    throw new RangeError(`Terrain: piece ${piece} ${cause}`);
  };
  const ring = points
    .map(([x, y], index) => {
      if (!(Math.abs(x) <= REACH && Math.abs(y) <= REACH)) {
        refuse(`has point ${index} at (${x}, ${y}); both must be numbers from -${REACH} to ${REACH}`);
      }
      return { x: Math.round(x * GRID), y: Math.round(y * GRID) };
    })
    .filter(({ x, y }, index, all) => x !== cornerAt(all, index + 1).x || y !== cornerAt(all, index + 1).y);
  if (ring.every((corner) => turn(cornerAt(ring, 0), cornerAt(ring, 1), corner) === 0)) {
    refuse("has no area; it needs three points that are not in a line");
  }
  for (const [index, from] of ring.entries()) {
    const to = cornerAt(ring, index + 1);
    for (let other = index + 2; other < ring.length - (index === 0 ? 1 : 0); other++) {
      if (!edgesMeet(from, to, cornerAt(ring, other), cornerAt(ring, other + 1), 0.5)) continue;
      const place = (at: number): string =>
        `(${+(cornerAt(ring, at).x / GRID).toFixed(3)}, ${+(cornerAt(ring, at).y / GRID).toFixed(3)})`;
      refuse(
        `crosses or touches itself: the edge from ${place(index)} meets the edge from ${place(other)}; list the points in order around it`,
      );
    }
  }
  return areaOf(ring) > 0 ? ring : ring.reverse();
}
