import { clamp } from "../../sim/math.ts";
import { fold, type Spacing } from "./fold.ts";
import { Pan, type Range } from "./pan.ts";
import { Spring } from "./spring.ts";
import type { Axis } from "./track.ts";
import { type SplitPlayer, Tracks } from "./tracks.ts";
import { divide, type Split } from "./views.ts";

/** Distances are in the world's units. */
export interface SplitOptions {
  /** How much each view shows around each of its players. */
  readonly radius: number;
  /** Players this near share a view, until they are a tenth further apart. At least twice `radius`. */
  readonly mergeDistance: number;
  /** Which way the world's y runs on the screen. The default is `up`. */
  readonly yAxis?: "up" | "down";
}

/** A rectangle of the world, or a margin on each side of the screen. */
export interface Sides {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** What the screen is like in one frame. A view's `Frame` is one. */
export interface SplitFrame {
  readonly width: number;
  readonly height: number;
  readonly deltaSeconds: number;
  /** Pixels under the HUD. Regions reach under it, but players and their radius stay clear. */
  readonly covered?: Sides | undefined;
  /** What to show while there is one view, in place of the radius. It is widened if it leaves a player out. */
  readonly framing?: Sides | undefined;
  /** No view looks past these if the screen can be filled without. A player outside is followed to their edge. */
  readonly bounds?: Sides | undefined;
}

const SIDES = ["left", "right", "top", "bottom"] as const;
/** Rates of `Spring`. */
const HANDOVER_RATE = 6;
const COVER_RATE = 7.5;
/** However much is covered, this share of each dimension counts as free. */
const LEAST_FREE = 0.3;
/** A step that brings every spring to rest. */
const FOR_EVER_SECONDS = 1000;

function rangeOf(sides: Sides | undefined, axis: Axis): Range | undefined {
  if (!sides) return undefined;
  const ends = axis === "x" ? [sides.left, sides.right] : [sides.top, sides.bottom];
  return { min: Math.min(...ends), max: Math.max(...ends) };
}

function within(value: number, range: Range | undefined): number {
  return range ? clamp(value, range.min, range.max) : value;
}

/** The size of what two margins leave free, and how far its middle is from that of the screen. */
function freePart(pixels: number, before: number, after: number): { size: number; offset: number } {
  const fit = Math.min(1, (pixels * (1 - LEAST_FREE)) / Math.max(0, before + after));
  return { size: pixels - (before + after) * fit, offset: ((before - after) * fit) / 2 };
}

/** One bad number would stay in the springs for good. */
function check(players: readonly SplitPlayer[], frame: SplitFrame): void {
  const finite = (name: string, value: number): void => {
    if (!Number.isFinite(value))
      throw new RangeError(`SplitScreen: ${name} is ${value}, not a finite number`);
  };
  for (const key of ["width", "height", "deltaSeconds"] as const) finite(key, frame[key]);
  for (const key of ["covered", "framing", "bounds"] as const) {
    for (const side of SIDES) finite(`${key}.${side}`, frame[key]?.[side] ?? 0);
  }
  for (const [index, { id, x, y }] of players.entries()) {
    finite("a player's id", id);
    finite(`x of player ${id}`, x);
    finite(`y of player ${id}`, y);
    if (players.findIndex((other) => other.id === id) < index) {
      throw new RangeError(`SplitScreen: two players have the id ${id}`);
    }
  }
}

/** A camera for any number of players on one screen, which divides when they are far apart. It draws nothing. */
export class SplitScreen {
  private readonly spacing: Spacing;
  private readonly down: number;
  private readonly tracks: Tracks;
  private readonly x: Pan;
  private readonly y: Pan;
  private readonly home = { x: 0, y: 0 };
  private readonly ownShare = new Spring();
  private readonly covered = {
    left: new Spring(),
    right: new Spring(),
    top: new Spring(),
    bottom: new Spring(),
  };
  private cutting = true;

  constructor({ radius, mergeDistance, yAxis = "up" }: SplitOptions) {
    if (!(radius > 0 && Number.isFinite(radius))) {
      throw new RangeError(`SplitScreen: radius is ${radius}, not a finite number above 0`);
    }
    if (!(mergeDistance >= 2 * radius)) {
      throw new RangeError(
        `SplitScreen: mergeDistance is ${mergeDistance}; it must be at least ${2 * radius}, twice the radius, or views would part before they fit side by side`,
      );
    }
    this.spacing = { radius, mergeDistance: Math.min(mergeDistance, Number.MAX_SAFE_INTEGER) };
    this.down = yAxis === "down" ? 1 : -1;
    this.tracks = new Tracks(radius);
    this.x = new Pan("x", radius);
    this.y = new Pan("y", radius);
  }

  /** Makes the next `update` jump to where it would come to rest, as the first one does. */
  cut(): void {
    this.cutting = true;
  }

  /** Call it once a frame. */
  update(players: readonly SplitPlayer[], frame: SplitFrame): Split {
    check(players, frame);
    const { x, y, down, covered, spacing } = this;
    const seconds = this.cutting ? FOR_EVER_SECONDS : Math.max(0, frame.deltaSeconds);
    const boundsX = rangeOf(frame.bounds, "x");
    const boundsY = rangeOf(frame.bounds, "y");
    const inside = players.map(({ id, x, y }) => ({ id, x: within(x, boundsX), y: within(y, boundsY) }));
    if (this.cutting) this.tracks.cut(inside);
    else this.tracks.follow(inside, this.home, seconds);
    this.cutting = false;

    const tracks = this.tracks.all;
    fold(tracks, spacing, seconds);
    x.follow(tracks, rangeOf(frame.framing, "x"), seconds);
    y.follow(tracks, rangeOf(frame.framing, "y"), seconds);
    this.home.x = x.home;
    this.home.y = y.home;
    const parted = tracks.some(({ shift }) => shift.x !== 0 || shift.y !== 0);
    const ownShare = this.ownShare.glide(parted || !frame.framing ? 1 : 0, HANDOVER_RATE, seconds);

    for (const side of SIDES) covered[side].glide(frame.covered?.[side] ?? 0, COVER_RATE, seconds);
    const width = Math.max(1, frame.width);
    const height = Math.max(1, frame.height);
    const freeX = freePart(width, covered.left.value, covered.right.value);
    const freeY = freePart(height, covered.top.value, covered.bottom.value);
    const scale = Math.min(freeX.size / x.size(tracks, ownShare), freeY.size / y.size(tracks, ownShare));
    const middleX = x.aim(tracks, ownShare, freeX.size / scale, boundsX) - freeX.offset / scale;
    const middleY = y.aim(tracks, ownShare, freeY.size / scale, boundsY) - (freeY.offset * down) / scale;
    return divide(tracks, { x: middleX, y: middleY, scale, width, height, down }, spacing.radius);
  }
}
