/** Simulated state is whole numbers. A scene, which lies between two ticks, holds fractions. */
export type Words = Int32Array | Float64Array;

/** Where fields keep their values. A text lies beside the word that holds its hash. */
export interface Store {
  readonly words: Words;
  readonly texts: string[];
  /** Told when a value had to be changed to fit its field. */
  misfit(field: string, value: unknown): void;
}

/** One word of a field: its range, and how it tends to change. */
export interface Lane {
  readonly min: number;
  readonly max: number;
  /** `jumps` to any value, `steps` near the last, `glides` along a line, or is the hash of a `text`. */
  readonly change: "jumps" | "steps" | "glides" | "text";
  /** For a text, the most UTF-16 units that it holds. */
  readonly maxLength?: number;
  /** How many words a client's estimate may be off before it is corrected. */
  readonly tolerance?: number;
  /** Whether `max` is followed by `min`. */
  readonly wraps?: boolean;
}

/** How a value is drawn between two ticks, and eased after a correction. */
export interface Motion {
  /** Moves the value at `out[at]` back toward an earlier one; `weight` 1 arrives there. */
  blend(out: Words, at: number, earlier: Words, earlierAt: number, weight: number): void;
  /** Replaces the value at `out[at]` by the error that leads to it from `actual`. */
  subtract(out: Words, at: number, actual: Words, actualAt: number): void;
  /** Adds `weight` of such an error to the value at `out[at]`. */
  nudge(out: Words, at: number, error: Words, errorAt: number, weight: number): void;
}

/** What a field's words mean, for a reader that does not have the field. */
export type Shape =
  | { readonly kind: "bool" | "string" | "entity" }
  | { readonly kind: "number"; readonly perUnit: number }
  | { readonly kind: "angle" | "quaternion"; readonly bits: number }
  | { readonly kind: "oneOf"; readonly names: readonly string[] }
  | { readonly kind: "struct"; readonly fields: Fields }
  | { readonly kind: "array"; readonly item: Field<unknown>; readonly maxLength: number };

/** A type of value that the engine can store, send and compare. */
export interface Field<T> {
  /** @internal */
  readonly shape: Shape;
  /** @internal */
  readonly lanes: readonly Lane[];
  /** @internal The parts that move, each with its offset in words. */
  readonly motions: readonly (readonly [offset: number, motion: Motion])[];
  /** The value of a field that was never set. */
  readonly initial: T;
  /** @internal For a plain number, what its word is divided by. It saves a call where values are read most. */
  readonly perUnit?: number;
  /** @internal */
  read(store: Store, at: number): T;
  /** @internal Stores the nearest value that fits, and tells the store if that is not mere rounding. */
  write(store: Store, at: number, value: T, name: string): void;
  /** @internal Checks a value from a data file, and throws an error that starts with `path`. */
  parse(value: unknown, path: string): T;
}

/** Named fields, as a component or a game's input declares them. */
export type Fields = Readonly<Record<string, Field<unknown>>>;

/** The values that a set of fields holds. */
export type Values<F extends Fields> = { -readonly [K in keyof F]: F[K]["initial"] };

export const INT_MIN = -0x80000000;
export const INT_MAX = 0x7fffffff;

/** Whether a lane has the range of `tick()`. Its new values are likely to lie near the present tick. */
export function holdsTicks({ min, max }: Lane): boolean {
  return min === 0 && max === INT_MAX;
}

/** The error for a value in a data file that its field cannot hold. */
export function refusal(path: string, value: unknown, wanted: string): Error {
  return new Error(`${path} must be ${wanted}, not ${JSON.stringify(value)}`);
}

/** A store for one value outside any world: an input frame, a record, a template. */
export interface LooseStore extends Store {
  readonly words: Int32Array;
}

export function looseStore(wordCount: number): LooseStore {
  return { words: new Int32Array(wordCount), texts: [], misfit() {} };
}
