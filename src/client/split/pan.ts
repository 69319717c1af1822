import { clamp } from "../../sim/math.ts";
import { Spring } from "./spring.ts";
import type { Axis, Track } from "./track.ts";

/** A stretch of one axis of the world. */
export interface Range {
  readonly min: number;
  readonly max: number;
}

/** Rates of `Spring`. Pulling back is urgent, since someone is leaving the picture; closing in is not. */
const PAN_RATE = 7.5;
const WIDEN_RATE = 9;
const CLOSE_RATE = 3;
/** However the camera lags, this many radii stay between a player and the edge of the picture. */
const EDGE = 0.25;

function around(values: readonly number[], room: number): Range {
  return { min: Math.min(...values) - room, max: Math.max(...values) + room };
}

function glideSize(size: Spring, { min, max }: Range, seconds: number): void {
  size.glide(max - min, max - min > size.value ? WIDEN_RATE : CLOSE_RATE, seconds);
}

/**
 * One axis of the camera that looks at the folded world. It blends two shots: the game's framing, and the players'
 * own. The middle of their own has no spring, or one player's running would sway the view of another who stands.
 */
export class Pan {
  private readonly framedMiddle = new Spring();
  private readonly framedSize = new Spring();
  private readonly ownSize = new Spring();
  private ownMiddle = 0;
  private readonly axis: Axis;
  private readonly radius: number;

  constructor(axis: Axis, radius: number) {
    this.axis = axis;
    this.radius = radius;
  }

  /** The middle of the game's framing, as far as the camera has got to it. */
  get home(): number {
    return this.framedMiddle.value;
  }

  follow(tracks: readonly Track[], framing: Range | undefined, seconds: number): void {
    const { axis, radius } = this;
    const folded = tracks.map(({ anchor, shift }) => anchor[axis] + shift[axis]);
    const own = around(folded.length > 0 ? folded : [this.ownMiddle], radius);
    const framed = framing ?? own;
    this.ownMiddle = (own.min + own.max) / 2;
    this.framedMiddle.glide((framed.min + framed.max) / 2, PAN_RATE, seconds);
    glideSize(this.framedSize, framed, seconds);
    glideSize(this.ownSize, own, seconds);
  }

  /** How much of the world must be shown. `ownShare` runs from 0 for the game's framing to 1 for the players'. */
  size(tracks: readonly Track[], ownShare: number): number {
    const { min, max } = this.needed(tracks);
    const blend = this.framedSize.value + (this.ownSize.value - this.framedSize.value) * ownShare;
    return Math.max(blend, max - min, 2 * EDGE * this.radius);
  }

  /**
   * Where to look when `shown` units fit in the picture. If the folded bounds would not fill it, the tracks are
   * unfolded until they do.
   */
  aim(tracks: readonly Track[], ownShare: number, shown: number, bounds: Range | undefined): number {
    const { axis } = this;
    let inset = Math.max(0, ...tracks.map(({ shift }) => shift[axis]));
    const spare = bounds ? Math.max(0, bounds.max - bounds.min - shown) / 2 : Infinity;
    if (inset > spare) {
      for (const { shift } of tracks) shift[axis] *= spare / inset;
      inset = spare;
    }
    const { min, max } = this.needed(tracks);
    const blend = this.home + (this.ownMiddle - this.home) * ownShare;
    const middle = clamp(blend, max - shown / 2, min + shown / 2);
    if (!bounds) return middle;
    const centre = (bounds.min + bounds.max) / 2;
    return clamp(middle, centre - spare + inset, centre + spare - inset);
  }

  private needed(tracks: readonly Track[]): Range {
    const places = tracks.map((track) => track[this.axis] + track.shift[this.axis]);
    return around(places, EDGE * this.radius);
  }
}
