import earcut from "earcut";
import type { Corner } from "../outline.ts";
import type { Solid } from "../solid.ts";
import type { Vertex } from "../vertex.ts";
import { cellsOf } from "./cells.ts";
import type { Piece } from "./pieces.ts";
import {
  areaOf,
  type Bounds,
  boundsMeet,
  boundsOf,
  contains,
  cornerAt,
  edgeNear,
  edgesMeet,
  GRID,
  gapSquared,
  type Patch,
  type Ring,
} from "./ring.ts";

/** One connected remnant of a piece. It stays the same object until a cut touches it. */
export interface TerrainRegion {
  /** The index of the piece that it is part of. */
  readonly piece: number;
  readonly core: boolean;
  /** Anticlockwise. */
  readonly outline: readonly Vertex[];
  /** Each clockwise. */
  readonly holes: readonly (readonly Vertex[])[];
  /**
   * Whether the edge from each point to the next was made by a cut: `broken[0]` is for the outline, and
   * `broken[1 + n]` for hole n.
   */
  readonly broken: readonly (readonly boolean[])[];
}

/** Regions this close are joined. It is well over the drift that rounding gives a much-cut edge. */
const JOINED = GRID / 256;

export function pointsOf(ring: Ring, origin: Corner = { x: 0, y: 0 }): Vertex[] {
  return ring.map(({ x, y }) => [(x - origin.x) / GRID, (y - origin.y) / GRID]);
}

/** Whether an edge lies along the piece's own first outline. */
export function isOriginal(piece: Piece, from: Corner, to: Corner): boolean {
  for (const patch of piece.patches) {
    for (const ring of patch) {
      let a = cornerAt(ring, -1);
      for (const b of ring) {
        if (gapSquared(from, a, b) < JOINED * JOINED && gapSquared(to, a, b) < JOINED * JOINED) return true;
        a = b;
      }
    }
  }
  return false;
}

/** A region on the grid. What only collision or only drawing needs is made when it is first asked for. */
export class Region {
  readonly piece: Piece;
  readonly patch: Patch;
  readonly bounds: Bounds;
  readonly area: number;
  /** Its own cells once `split`, and until then those of the region that it was cut from. */
  private cells: readonly Solid[];
  private split = false;
  private drawn: TerrainRegion | undefined;

  constructor(piece: Piece, patch: Patch, parent?: Region) {
    this.piece = piece;
    this.patch = patch;
    this.bounds = boundsOf(patch[0], JOINED);
    this.area = patch.reduce((sum, ring) => sum + areaOf(ring), 0);
    this.cells = parent?.cells ?? [];
  }

  get solids(): readonly Solid[] {
    if (!this.split) this.cells = cellsOf(this.patch, this.piece.tag, this.cells);
    this.split = true;
    return this.cells;
  }

  get drawing(): TerrainRegion {
    const { piece, patch } = this;
    this.drawn ??= {
      piece: piece.index,
      core: piece.core,
      outline: pointsOf(patch[0]),
      holes: patch.slice(1).map((ring) => pointsOf(ring)),
      broken: patch.map((ring) => ring.map((from, at) => !isOriginal(piece, from, cornerAt(ring, at + 1)))),
    };
    return this.drawn;
  }

  /** Whether it touches or overlaps other material. */
  meets(patch: Patch, bounds: Bounds): boolean {
    if (!boundsMeet(this.bounds, bounds)) return false;
    for (const ring of this.patch) {
      for (const [index, from] of ring.entries()) {
        const to = cornerAt(ring, index + 1);
        if (edgeNear(from, to, bounds) && edgeMeetsPatch(from, to, patch)) return true;
      }
    }
    return contains(this.patch, cornerAt(patch[0], 0)) || contains(patch, cornerAt(this.patch[0], 0));
  }
}

function edgeMeetsPatch(from: Corner, to: Corner, patch: Patch): boolean {
  const near = boundsOf([from, to], JOINED);
  for (const ring of patch) {
    let a = cornerAt(ring, -1);
    for (const b of ring) {
      if (edgeNear(a, b, near) && edgesMeet(from, to, a, b, JOINED)) return true;
      a = b;
    }
  }
  return false;
}

/**
 * Anticlockwise triangles that fill a region or a loose piece, as three indexes each into its outline's
 * points followed by those of its holes.
 */
export function triangulate(region: {
  readonly outline: readonly Vertex[];
  readonly holes?: readonly (readonly Vertex[])[];
}): number[] {
  const coordinates = region.outline.flat();
  const holeStarts: number[] = [];
  for (const hole of region.holes ?? []) {
    holeStarts.push(coordinates.length / 2);
    coordinates.push(...hole.flat());
  }
  return [...earcut(coordinates, holeStarts)];
}
