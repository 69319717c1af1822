import { ROOT_SLOT } from "../../sim/schema.ts";
import type { World } from "../../sim/world.ts";
import type { WorldView } from "../../sim/world-view.ts";
import type { Fields } from "../../wire/field.ts";
import { CUT_STEPS, CUT_WORDS, Cuts, LARGEST_RADIUS, MOST_CUTS, REACH, SMALLEST_RADIUS } from "./cuts.ts";
import { readPieces, type TerrainPiece } from "./pieces.ts";
import { Region } from "./region.ts";
import { islandsOf } from "./support.ts";
import { CarvedShape, type TerrainShape } from "./terrain-shape.ts";

/** Shapes kept for each world, which its rollbacks go back and forth among. They go when the world goes. */
const KEPT_FOR_A_WORLD = 10;
/** The newest shapes of any world, from which a scene gets what the prediction beside it has made. */
const KEPT_FOR_ALL = 10;

/** Puts a shape at the front of a list of the most recently used. */
function remember(shapes: CarvedShape[], shape: CarvedShape, most: number): void {
  if (shapes[0] === shape) return;
  const index = shapes.indexOf(shape);
  if (index >= 0) shapes.splice(index, 1);
  if (shapes.unshift(shape) > most) shapes.pop();
}

/** Whether a shape's cuts are the first of the `count` cuts whose words start at `at`. */
function leadsTo(shape: CarvedShape, words: ArrayLike<number>, at: number, count: number): boolean {
  if (shape.cutCount > count) return false;
  for (let index = shape.words.length - 1; index >= 0; index--) {
    if (shape.words[index] !== words[at + index]) return false;
  }
  return true;
}

/**
 * Ground that can be carved. It is content: make it once, in `load`, and let every room share it.
 * A world holds only its `Cuts`, and the shape is a pure function of those.
 */
export class Terrain {
  private readonly whole: CarvedShape;
  private readonly newest: CarvedShape[] = [];
  private readonly recent = new WeakMap<object, CarvedShape[]>();

  /** Throws if an outline has no area, crosses itself or is out of range. */
  constructor(pieces: readonly TerrainPiece[]) {
    const regions = readPieces(pieces).flatMap((piece) =>
      piece.patches.map((patch) => new Region(piece, patch)),
    );
    this.whole = new CarvedShape(islandsOf(regions));
  }

  /** The shape with no cuts, for showing it outside a match. */
  get uncut(): TerrainShape {
    return this.whole;
  }

  /** The shape that a world's or a scene's cuts give. It is the same object until they change. */
  of<I extends Fields>(world: WorldView<I>): TerrainShape {
    return this.shapeOf(world);
  }

  /**
   * Bites out a chipped bowl under a dome, `radius` (0.25 to 8) to each side and about half that deep.
   * Returns false, and changes nothing, if that would remove next to nothing or there are 64 cuts already.
   */
  carve<I extends Fields>(world: World<I>, x: number, y: number, radius: number): boolean {
    if (!Number.isFinite(x + y + radius)) {
      throw new RangeError(`Terrain: cannot carve at (${x}, ${y}) with radius ${radius}; all must be finite`);
    }
    const before = this.shapeOf(world);
    if (before.cutCount === MOST_CUTS || radius < SMALLEST_RADIUS) return false;
    if (Math.max(Math.abs(x), Math.abs(y)) > REACH + LARGEST_RADIUS) return false;
    const toWord = (metres: number): number => Math.round(metres * CUT_STEPS) | 0;
    const cut = [toWord(x), toWord(y), toWord(Math.min(radius, LARGEST_RADIUS))] as const;

    const recent = this.recentOf(world);
    const known = this.closest(recent, [...before.words, ...cut], 0, before.cutCount + 1);
    const after = known.cutCount > before.cutCount ? known : before.carved(...cut);
    if (!after || after.lastMissed) return false;
    this.keep(recent, after);
    if (!world.has(world.root, Cuts)) world.add(world.root, Cuts());
    // Assigning the list would copy every cut in it twice, on each re-run of the tick.
    const table = world.state.table(world.schema.indexOf(Cuts));
    const at = ROOT_SLOT * table.stride;
    table.words[at] = after.cutCount;
    table.words.set(cut, at + 1 + before.words.length);
    return true;
  }

  private shapeOf<I extends Fields>(world: WorldView<I>): CarvedShape {
    const { words, stride } = world.state.table(world.schema.indexOf(Cuts));
    const count = words[ROOT_SLOT * stride] ?? 0;
    if (count === 0) return this.whole;
    const first = ROOT_SLOT * stride + 1;
    const recent = this.recentOf(world);
    let shape = this.closest(recent, words, first, count);
    remember(recent, shape, KEPT_FOR_A_WORLD);
    while (shape.cutCount < count) {
      const at = first + shape.cutCount * CUT_WORDS;
      const cut = [words[at] ?? 0, words[at + 1] ?? 0, words[at + 2] ?? 0] as const;
      shape = shape.carved(...cut) ?? shape.missed(...cut);
      this.keep(recent, shape);
    }
    return shape;
  }

  /** The cached shape that has the most of these cuts, and no others. */
  private closest(recent: CarvedShape[], words: ArrayLike<number>, at: number, count: number): CarvedShape {
    let best = this.whole;
    for (const shape of recent) {
      if (shape.cutCount > best.cutCount && leadsTo(shape, words, at, count)) best = shape;
      if (best.cutCount === count) return best;
    }
    for (const shape of this.newest) {
      if (shape.cutCount > best.cutCount && leadsTo(shape, words, at, count)) best = shape;
    }
    return best;
  }

  private recentOf(world: object): CarvedShape[] {
    const known = this.recent.get(world);
    if (known) return known;
    const shapes: CarvedShape[] = [];
    this.recent.set(world, shapes);
    return shapes;
  }

  private keep(recent: CarvedShape[], shape: CarvedShape): void {
    remember(recent, shape, KEPT_FOR_A_WORLD);
    remember(this.newest, shape, KEPT_FOR_ALL);
  }
}
