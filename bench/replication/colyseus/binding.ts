import { type Schema, type StateView, t } from "@colyseus/schema";
import type { Picture } from "../check.ts";

export interface Bound<State> {
  readonly state: State;
  /** Brings the state, and every view of it, up to date with the generator. */
  write(): void;
  /** Where sight is limited, what the client of this index is to see. */
  viewFor?(client: number): StateView;
}

/** One way to hold a generator's state in a schema. */
export interface Binding<Generator, State extends Schema> {
  bind(generator: Generator): Bound<State>;
  picture(state: State): Picture;
}

/** Sixteen bits with exactly this step: a finer one would send more changes. */
export const stepped = (min: number, step: number) =>
  t.quantized({ min, max: min + 0xffff * step, bits: 16 });

/** Two numbers that change together, rounded into one field, which saves the second one's index. */
export const pair = (a: number, b: number): number =>
  ((Math.round(a) << 16) | (Math.round(b) & 0xffff)) >>> 0;
export const high = (word: number): number => word >>> 16;
export const low = (word: number): number => word & 0xffff;
