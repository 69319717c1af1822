import type { Solid } from "../solid.ts";
import type { Vertex } from "../vertex.ts";
import { carveRegions } from "./carving.ts";
import { CUT_WORDS } from "./cuts.ts";
import { type Ledge, ledgesOf } from "./ledges.ts";
import { pointsOf, type Region, type TerrainRegion } from "./region.ts";
import { centroidOf, GRID } from "./ring.ts";
import { afterCut, type Island } from "./support.ts";

/** A part that a cut has parted from whatever held it up. */
export interface LoosePiece {
  /** The index of that cut. */
  readonly cut: number;
  /** Its own place in `loose`, which never changes. */
  readonly index: number;
  /** The index of the piece that it was part of. */
  readonly piece: number;
  /** Anticlockwise, and measured from (x, y), so that it can be a prop's `prism` as it is. */
  readonly outline: readonly Vertex[];
  /** The middle of its outline when it came loose. */
  readonly x: number;
  readonly y: number;
  /** In square metres. */
  readonly area: number;
}

/** Terrain after some cuts. It never changes. */
export interface TerrainShape {
  readonly cutCount: number;
  /** Convex solids that tile the regions, for `new Solids`. Those that a cut leaves alone keep their identity. */
  readonly solids: readonly Solid[];
  /** What is left of each piece, for drawing. */
  readonly regions: readonly TerrainRegion[];
  /** From left to right. */
  readonly ledges: readonly Ledge[];
  /** All that has been cut loose so far, oldest first. It is absent from `solids` and `regions`. */
  readonly loose: readonly LoosePiece[];
}

const NO_SOLIDS: readonly Solid[] = [];

/** Builds its lists when they are first read, so that a late joiner pays only for the last cut's. */
export class CarvedShape implements TerrainShape {
  /** The words of its cuts. */
  readonly words: readonly number[];
  readonly cutCount: number;
  readonly loose: readonly LoosePiece[];
  /** Its last cut did nothing, so a game wrote it: `carve` adds no such cut. */
  lastMissed = false;
  private readonly islands: readonly Island[];
  private readonly standing: readonly Region[];
  private cells: readonly Solid[] | undefined;
  private drawings: readonly TerrainRegion[] | undefined;
  private corners: readonly Ledge[] | undefined;

  constructor(islands: readonly Island[], words: readonly number[] = [], loose: readonly LoosePiece[] = []) {
    this.islands = islands;
    this.standing = islands.flatMap(({ regions }) => regions).sort((a, b) => a.piece.index - b.piece.index);
    this.words = words;
    this.cutCount = words.length / CUT_WORDS;
    this.loose = loose;
  }

  get solids(): readonly Solid[] {
    // `flatMap` would take a tenth of a cut's time.
    this.cells ??= NO_SOLIDS.concat(...this.standing.map(({ solids }) => solids));
    return this.cells;
  }

  get regions(): readonly TerrainRegion[] {
    this.drawings ??= this.standing.map(({ drawing }) => drawing);
    return this.drawings;
  }

  get ledges(): readonly Ledge[] {
    this.corners ??= ledgesOf(this.standing, this.solids);
    return this.corners;
  }

  /** The shape after one more cut, or undefined if that would remove next to nothing. */
  carved(x: number, y: number, radius: number): CarvedShape | undefined {
    const remains = carveRegions(this.standing, x, y, radius);
    if (!remains) return undefined;
    const islands: Island[] = [];
    const loose = [...this.loose];
    for (const island of this.islands) {
      const { standing, fallen } = afterCut(island, remains);
      islands.push(...standing);
      for (const { piece, patch, area } of fallen) {
        const middle = centroidOf(patch[0]);
        loose.push({
          cut: this.cutCount,
          index: loose.length,
          piece: piece.index,
          outline: pointsOf(patch[0], middle),
          x: middle.x / GRID,
          y: middle.y / GRID,
          area: area / (GRID * GRID),
        });
      }
    }
    return new CarvedShape(islands, [...this.words, x, y, radius], loose);
  }

  /** The same material, counting one more cut that did nothing. */
  missed(x: number, y: number, radius: number): CarvedShape {
    const shape = new CarvedShape(this.islands, [...this.words, x, y, radius], this.loose);
    shape.lastMissed = true;
    return shape;
  }
}
