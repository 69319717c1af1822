import { type Field, INT_MAX, INT_MIN, type Lane, type Motion, refusal } from "./field.ts";

/** Straight-line motion, which takes the short way round when values repeat every `period` words. */
function linearMotion(period = 0): Motion {
  const difference = (to = 0, from = 0): number =>
    period === 0 ? to - from : to - from - Math.round((to - from) / period) * period;
  return {
    blend(out, at, earlier, earlierAt, weight) {
      out[at] = (out[at] ?? 0) + difference(earlier[earlierAt], out[at]) * weight;
    },
    subtract(out, at, actual, actualAt) {
      out[at] = difference(out[at], actual[actualAt]);
    },
    nudge(out, at, error, errorAt, weight) {
      out[at] = (out[at] ?? 0) + (error[errorAt] ?? 0) * weight;
    },
  };
}

/** Rounds halves away from zero, so that motion to the left mirrors motion to the right. */
function roundOutward(value: number): number {
  return value < 0 ? -Math.round(-value) : Math.round(value);
}

function scaled(call: string, min: number, max: number, step: number, change: Lane["change"]): Field<number> {
  if (!(step > 0 && min < max)) throw new Error(`${call} needs min < max and a step above 0`);
  // Dividing by 100 gives 0.07 where multiplying by 0.01 gives 0.07000000000000001.
  const perUnit = 1 / step;
  const low = Math.ceil(min * perUnit - 1e-6);
  const high = Math.floor(max * perUnit + 1e-6);
  if (!(low >= INT_MIN && high <= INT_MAX)) {
    throw new Error(`${call} does not fit in 32 bits; narrow the range or take a larger step`);
  }
  if (low >= high) throw new Error(`${call} holds fewer than two values; take a smaller step`);
  const nearestZero = Math.max(low, Math.min(high, 0));
  return {
    shape: { kind: "number", perUnit },
    lanes: [{ min: low, max: high, change }],
    motions: change === "glides" ? [[0, linearMotion()]] : [],
    initial: nearestZero / perUnit,
    perUnit,
    read: (store, at) => (store.words[at] ?? 0) / perUnit,
    write(store, at, value, name) {
      const word = roundOutward(value * perUnit);
      if (word >= low && word <= high) {
        store.words[at] = word;
        return;
      }
      store.words[at] = word > high ? high : word < low ? low : nearestZero;
      store.misfit(name, value);
    },
    parse(value, path) {
      if (typeof value === "number" && value >= min && value <= max) return value;
      throw refusal(path, value, `a number from ${min} to ${max}`);
    },
  };
}

/** A whole number from `min` to `max`. */
export function int(min: number, max: number): Field<number> {
  const call = `int(${min}, ${max})`;
  if (!Number.isInteger(min) || !Number.isInteger(max)) throw new Error(`${call} needs whole numbers`);
  const field = scaled(call, min, max, 1, max - min < 16 ? "jumps" : "steps");
  return {
    ...field,
    parse(value, path) {
      if (!Number.isInteger(value)) throw refusal(path, value, `a whole number from ${min} to ${max}`);
      return field.parse(value, path);
    },
  };
}

/** A tick number. Keep timers as "until tick N": that costs nothing to send while they run. */
export function tick(): Field<number> {
  return int(0, INT_MAX);
}

export interface FixedOptions {
  /** Views see the value move smoothly between ticks and after a correction. False suits one that jumps. */
  readonly smooth?: boolean;
  /**
   * Switches on dead reckoning: clients carry the value on in a straight line, and hear of it only when they
   * would be off by more than this. It needs `predict: "none"`.
   */
  readonly tolerance?: number;
}

/** A number from `min` to `max`, rounded to a multiple of `step`. */
export function fixed(min: number, max: number, step: number, options: FixedOptions = {}): Field<number> {
  const { smooth = true, tolerance } = options;
  const call = `fixed(${min}, ${max}, ${step})`;
  const field = scaled(call, min, max, step, smooth ? "glides" : "steps");
  if (tolerance === undefined) return field;
  if (!(smooth && tolerance >= step))
    throw new Error(`${call} can have a tolerance only if it is smooth, and of at least one step`);
  return {
    ...field,
    lanes: field.lanes.map((lane) => ({ ...lane, tolerance: Math.floor(tolerance / step) })),
  };
}

/** An angle in radians. It wraps into −π to π, and views see it turn the short way. */
export function angle(bits = 12): Field<number> {
  if (!Number.isInteger(bits) || bits < 2 || bits > 24) throw new Error(`angle(${bits}) needs 2 to 24 bits`);
  const turn = 1 << bits;
  const step = (2 * Math.PI) / turn;
  return {
    shape: { kind: "angle", bits },
    lanes: [{ min: -turn / 2, max: turn / 2 - 1, change: "glides", wraps: true }],
    motions: [[0, linearMotion(turn)]],
    initial: 0,
    read: (store, at) => (store.words[at] ?? 0) * step,
    write(store, at, value, name) {
      if (!Number.isFinite(value)) store.misfit(name, value);
      store.words[at] = (roundOutward(value / step) << (32 - bits)) >> (32 - bits);
    },
    parse(value, path) {
      if (typeof value === "number" && Number.isFinite(value)) return value;
      throw refusal(path, value, "an angle in radians");
    },
  };
}

/** An input from −1 to 1, such as a throttle. Its 33 levels hide the tremble of a real stick. */
export function axis(): Field<number> {
  return scaled("axis()", -1, 1, 1 / 16, "jumps");
}
