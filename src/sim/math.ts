/**
 * Functions that give the same bits in every JavaScript engine. `Math.sin` and its kin do not: the
 * standard lets each engine approximate them. These use only arithmetic that IEEE 754 defines exactly.
 */

const HALF_PI = Math.PI / 2;

/** Sums a Taylor series of sine (`first` 1) or cosine (`first` 0), over x, for |x| ≤ π/4. */
function circularSeries(x: number, first: number): number {
  let sum = 1;
  for (let n = 16 + first; n > first; n -= 2) sum = 1 - (sum * x * x) / (n * (n - 1));
  return sum;
}

function sineAfterQuarters(radians: number, extraQuarters: number): number {
  const quarters = Math.round(radians / HALF_PI);
  const rest = radians - quarters * HALF_PI;
  const quadrant = (quarters + extraQuarters) & 3;
  const value = quadrant & 1 ? circularSeries(rest, 0) : rest * circularSeries(rest, 1);
  return quadrant & 2 ? 0 - value : value;
}

/** The sine, the same to the last bit on every machine. */
export function sin(radians: number): number {
  return sineAfterQuarters(radians, 0);
}

/** The cosine, the same to the last bit on every machine. */
export function cos(radians: number): number {
  return sineAfterQuarters(radians, 1);
}

/** For 0 ≤ x ≤ 1. Halving the angle twice makes the series converge quickly. */
function atanOfFraction(x: number): number {
  const half = x / (1 + Math.sqrt(1 + x * x));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  let sum = 0;
  for (let n = 23; n >= 1; n -= 2) sum = 1 / n - sum * quarter * quarter;
  return 4 * quarter * sum;
}

/** The angle of the point (x, y), from −π to π. */
export function atan2(y: number, x: number): number {
  if (x === 0 && y === 0) return 0;
  const across = Math.abs(x);
  const up = Math.abs(y);
  const acute = up <= across ? atanOfFraction(up / across) : HALF_PI - atanOfFraction(across / up);
  const upper = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -upper : upper;
}

/** The length of the vector (x, y). */
export function hypot(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

function wholePower(base: number, exponent: number): number {
  let result = 1;
  let factor = exponent < 0 ? 1 / base : base;
  for (let rest = Math.abs(exponent); rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2 === 1) result *= factor;
    factor *= factor;
  }
  return result;
}

/** e to the power of `x`. */
export function exp(x: number): number {
  if (x > 709.78) return Number.POSITIVE_INFINITY;
  if (x < -745) return 0;
  const doublings = Math.trunc(x / Math.LN2);
  const rest = x - doublings * Math.LN2;
  let sum = 1;
  for (let n = 18; n >= 1; n--) sum = 1 + (sum * rest) / n;
  return sum * wholePower(2, doublings);
}

/** The natural logarithm. */
export function log(x: number): number {
  if (x === 0) return Number.NEGATIVE_INFINITY;
  if (!(x > 0)) return Number.NaN;
  if (x === Number.POSITIVE_INFINITY) return x;
  let doublings = 0;
  let rest = x;
  for (; rest > Math.SQRT2; rest /= 2) doublings++;
  for (; rest < Math.SQRT1_2; rest *= 2) doublings--;
  const ratio = (rest - 1) / (rest + 1);
  let sum = 0;
  for (let n = 21; n >= 1; n -= 2) sum = 1 / n + sum * ratio * ratio;
  return doublings * Math.LN2 + 2 * ratio * sum;
}

/** `base` to the power of `exponent`. */
export function pow(base: number, exponent: number): number {
  return Number.isInteger(exponent) ? wholePower(base, exponent) : exp(exponent * log(base));
}

/** The nearest number from `min` to `max`. */
export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** Moves `value` toward `target` by at most `step`. */
export function approach(value: number, target: number, step: number): number {
  return value + clamp(target - value, -step, step);
}
