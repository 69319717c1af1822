import type { Fields, Values } from "../wire/field.ts";
import { Layout } from "../wire/layout.ts";
import type { Chosen } from "./choice-form.ts";
import type { Crossings } from "./parcel.ts";
import type { World } from "./world.ts";

/**
 * One thing that entered a world from outside. A world is a function of its seed, its options and the records of
 * each tick, so a list of them replays a match. They are plain JSON.
 */
export type HostRecord =
  | {
      readonly type: "join";
      readonly seat: number;
      readonly name: string;
      readonly bot: boolean;
      readonly picks?: Chosen;
    }
  | { readonly type: "leave"; readonly seat: number }
  | { readonly type: "input"; readonly seat: number; readonly words: InputFrame; readonly lagTicks?: number }
  | ({ readonly type: "border" } & Crossings)
  | {
      readonly type: "command";
      readonly seat: number;
      readonly name: string;
      readonly values: Readonly<Record<string, unknown>>;
    }
  | GameRecord;

/** A record of a kind that `hostRecord` declared, for the host side to post. */
export interface GameRecord {
  readonly type: "game";
  /** @internal */
  readonly name: string;
  /** @internal */
  readonly values: Readonly<Record<string, unknown>>;
}

/** What one seat holds in one tick, as the words of the game's input fields. */
export type InputFrame = readonly number[];

/** A kind of record, of any shape. */
export interface AnyRecordType<W = World> {
  /** As it was declared. */
  readonly recordName: string;
  /** @internal */
  apply(world: W, values: Readonly<Record<string, unknown>>): void;
}

/** A kind of record that a game declares. Call it to make one. */
export interface RecordType<F extends Fields = Fields, W = World> extends AnyRecordType<W> {
  (values: Values<F>): GameRecord;
}

/**
 * Declares a way into the world for what only the host can know, such as the output of a physics engine
 * that cannot be rewound. The game's `host` side passes records to `post.record`; `apply` runs at the start of
 * the next tick, and again whenever that tick is replayed.
 */
export function hostRecord<F extends Fields, W = World>(
  name: string,
  fields: F,
  apply: (world: W, values: Values<F>) => void,
): RecordType<F, W> {
  const layout = new Layout(name, fields);
  const quantise = (values: Readonly<Record<string, unknown>>): Values<F> =>
    layout.read(layout.loose(values), 0);
  const make = (values: Values<F>): GameRecord => ({ type: "game", name, values: quantise(values) });
  return Object.assign(make, {
    recordName: name,
    apply: (world: W, values: Readonly<Record<string, unknown>>): void => apply(world, quantise(values)),
  });
}
