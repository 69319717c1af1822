import { atan2, sin } from "../../sim/math.ts";

/** One animated property of one node: three numbers a key, or four for a rotation. */
export interface Track {
  readonly times: ArrayLike<number>;
  /** A cubic spline has three values a key: the tangent in, the value, and the tangent out. */
  readonly values: ArrayLike<number>;
  readonly interpolation: "LINEAR" | "STEP" | "CUBICSPLINE";
}

/** Key times are 32-bit, so one meant for a tick may lie a hair after it. */
const TIME_SLACK_SECONDS = 1e-5;
/** Rotations closer than this (as a dot product) are blended along the chord, which is then as good as the arc. */
const NEARLY_PARALLEL = 0.9995;

/** The last key at or before a time, or the first. */
function keyAt(times: ArrayLike<number>, seconds: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((times[middle] ?? 0) <= seconds + TIME_SLACK_SECONDS) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The weights of two rotations that give the point `amount` along the shorter arc between them. */
function arcWeights(dot: number, amount: number): [from: number, to: number] {
  const sign = dot < 0 ? -1 : 1;
  if (dot * sign > NEARLY_PARALLEL) return [1 - amount, amount * sign];
  const arc = atan2(Math.sqrt(1 - dot * dot), dot * sign);
  return [sin((1 - amount) * arc), sin(amount * arc) * sign];
}

/** Fills `out` with a track's value. A rotation is left for the caller to normalise. */
export function sampleTrack({ times, values, interpolation }: Track, seconds: number, out: number[]): void {
  const size = out.length;
  const key = keyAt(times, seconds);
  const next = Math.min(key + 1, times.length - 1);
  const span = (times[next] ?? 0) - (times[key] ?? 0);
  const t = span > 0 && interpolation !== "STEP" ? Math.max(0, (seconds - (times[key] ?? 0)) / span) : 0;
  const at = (element: number, lane: number): number => values[element * size + lane] ?? 0;

  if (interpolation === "CUBICSPLINE") {
    const eased = t * t * (3 - 2 * t);
    for (let lane = 0; lane < size; lane++) {
      const bend = t * (1 - t) * ((1 - t) * at(key * 3 + 2, lane) - t * at(next * 3, lane));
      out[lane] = (1 - eased) * at(key * 3 + 1, lane) + eased * at(next * 3 + 1, lane) + span * bend;
    }
    return;
  }
  let dot = 0;
  for (let lane = 0; lane < size; lane++) dot += at(key, lane) * at(next, lane);
  const [from, to] = size === 4 ? arcWeights(dot, t) : [1 - t, t];
  for (let lane = 0; lane < size; lane++) out[lane] = from * at(key, lane) + to * at(next, lane);
}
