/** Finds where in a section there is room to fight. Lengths are metres. */
import { type Area, MM } from "./area.ts";
import { edgesOf } from "./chains.ts";

const COLUMN = 0.25;
const HEADROOM = 2.4;
/** What every fighter can jump up and across, and how uneven one floor may be. */
const HIGHEST_STEP = 2.2;
const WIDEST_GAP = 3.5;
const MOST_RISE = 4;

export interface Foothold {
  readonly x: number;
  readonly y: number;
  readonly headroom: number;
}

/** A stretch of ground that can be crossed, from left to right. */
export interface Floor {
  readonly footholds: readonly Foothold[];
  readonly left: number;
  readonly right: number;
  readonly low: number;
  readonly high: number;
  /** The share of it that is level. */
  readonly level: number;
  readonly score: number;
}

/** A section as upright columns, which stand clear of round numbers. */
export class Columns {
  /** The heights at which each enters and leaves what is solid, from the bottom. */
  private readonly crossings = new Map<number, number[]>();

  constructor(area: Area) {
    for (const [from, to] of area.flatMap((path) => edgesOf([...path, ...path.slice(0, 1)]))) {
      const [start, end] = [from.x / MM / COLUMN - 0.501, to.x / MM / COLUMN - 0.501];
      for (let column = Math.ceil(Math.min(start, end)); column < Math.max(start, end); column++) {
        const heights = this.crossings.get(column) ?? [];
        heights.push((from.y + ((to.y - from.y) * (column - start)) / (end - start)) / MM);
        this.crossings.set(column, heights);
      }
    }
    for (const heights of this.crossings.values()) heights.sort((a, b) => a - b);
  }

  isSolid(x: number, y: number): boolean {
    return (this.crossings.get(Math.floor(x / COLUMN)) ?? []).findIndex((height) => height > y) % 2 === 1;
  }

  /** Those of each column that has any, by its number. */
  footholds(): Map<number, Foothold[]> {
    const found = [...this.crossings].map(([column, heights]): [number, Foothold[]] => [
      column,
      heights.flatMap((y, index) => {
        const headroom = (heights[index + 1] ?? Infinity) - y;
        return index % 2 === 1 && headroom >= HEADROOM ? { x: (column + 0.5) * COLUMN, y, headroom } : [];
      }),
    ]);
    return new Map(found.sort(([a], [b]) => a - b));
  }
}

/** What a column adds to a floor, for how far it is above or below the last. */
function easeOf(step: number): number {
  const slope = step / COLUMN;
  return slope < 0.04 ? 1 : slope < 0.6 ? 0.8 : slope < 1.1 ? 0.3 : -3 * step;
}

/** The best floor that is no wider than `widest`. `appeal` weighs each foothold, and is about 1. */
export function bestFloor(
  columns: Columns,
  widest: number,
  appeal: (at: Foothold) => number,
): Floor | undefined {
  const all = columns.footholds();
  const appeals = new Map([...all.values()].flat().map((at) => [at, appeal(at)]));
  let best = { walked: [] as Foothold[], count: 0, score: 0 };
  for (const [first, starts] of all) {
    for (const start of starts) {
      const walked = [start];
      let [last, low, high, score] = [start, start.y, start.y, 0];
      for (let column = first + 1; column < first + widest / COLUMN; column++) {
        if (column * COLUMN - last.x > WIDEST_GAP) break;
        let next: Foothold | undefined;
        for (const at of all.get(column) ?? []) {
          const step = Math.abs(at.y - last.y);
          if (step <= HIGHEST_STEP && !(next && Math.abs(next.y - last.y) < step)) next = at;
        }
        if (!next) {
          // A gap is jumped, and a wall is not.
          if (columns.isSolid((column + 0.5) * COLUMN, last.y + HIGHEST_STEP)) break;
          score -= 0.5;
          continue;
        }
        [low, high] = [Math.min(low, next.y), Math.max(high, next.y)];
        if (high - low > MOST_RISE) break;
        score += easeOf(Math.abs(next.y - last.y)) * (appeals.get(next) ?? 1);
        last = next;
        walked.push(next);
        if (score > best.score + 1e-9) best = { walked, count: walked.length, score };
      }
    }
  }
  const footholds = best.walked.slice(0, best.count);
  if (footholds.length === 0) return undefined;
  const [xs, ys] = [footholds.map(({ x }) => x), footholds.map(({ y }) => y)];
  return {
    footholds,
    left: Math.min(...xs),
    right: Math.max(...xs),
    low: Math.min(...ys),
    high: Math.max(...ys),
    level: ys.filter((y, index) => Math.abs(y - (ys[index - 1] ?? y)) < 0.0005).length / ys.length,
    score: best.score,
  };
}
