/**
 * Folds away the empty world between players, like the pleats of a map, so that one camera can frame them all.
 * Each axis is shrunk stretch by stretch, and never by more than any pair of players across that stretch allows.
 * So players keep their order on both axes, those who are near stay rigid, those who are not end up at least two
 * radii apart, and the result is a continuous function of their places.
 */
import { AXES, type Axis, distance, type Track } from "./track.ts";

/** How much further than the merging distance a pair must go to part, as a share of it. */
const SLACK = 0.1;
/** How fast the slack of a player who has left is taken up, in merging distances a second. */
const TAKE_UP_PER_SECOND = 0.5;

export interface Spacing {
  readonly radius: number;
  readonly mergeDistance: number;
}

interface Pair {
  readonly a: Track;
  readonly b: Track;
  /** The least share of the way between them that stays in the picture. */
  readonly kept: number;
}

/** All of it up to the merging distance. Beyond, what is kept eases down to two radii. */
function keptShare(span: number, { radius, mergeDistance }: Spacing): number {
  if (span <= mergeDistance) return 1;
  return (2 * radius + (mergeDistance - 2 * radius) * Math.exp(2 - (2 * span) / mergeDistance)) / span;
}

/** The distance between two tracks, with backlash: it follows a fall at once, and a rise only after some slack. */
function spanOf(a: Track, b: Track, { mergeDistance }: Spacing, seconds: number): number {
  const apart = distance(a.anchor, b.anchor);
  const leaving = a.id === undefined || b.id === undefined;
  const held = (a.spans.get(b) ?? apart) + (leaving ? TAKE_UP_PER_SECOND * mergeDistance * seconds : 0);
  const span = Math.min(apart, Math.max(held, apart - SLACK * mergeDistance));
  a.spans.set(b, span);
  return span;
}

function foldAxis(tracks: readonly Track[], pairs: readonly Pair[], axis: Axis): void {
  let shift = 0;
  let from: number | undefined;
  for (const track of [...tracks].sort((a, b) => a.anchor[axis] - b.anchor[axis])) {
    const to = track.anchor[axis];
    if (from !== undefined && to > from) {
      let most = 0;
      for (const { a, b, kept } of pairs) {
        if (a.anchor[axis] < to !== b.anchor[axis] < to) most = Math.max(most, kept);
      }
      shift -= (1 - most) * (to - from);
    }
    track.shift[axis] = shift;
    from = to;
  }
  for (const track of tracks) track.shift[axis] -= shift / 2;
}

/** Sets each track's `shift`. On each axis they run from some amount down to its negative. */
export function fold(tracks: readonly Track[], spacing: Spacing, seconds: number): void {
  const pairs = tracks.flatMap((a, index) =>
    tracks.slice(index + 1).map((b) => ({ a, b, kept: keptShare(spanOf(a, b, spacing, seconds), spacing) })),
  );
  for (const axis of AXES) foldAxis(tracks, pairs, axis);
}
