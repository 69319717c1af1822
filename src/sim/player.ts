import type { Fields, Values, Words } from "../wire/field.ts";
import type { Entity } from "./entity.ts";
import { type Schema, Seat, slotOfSeat } from "./schema.ts";
import type { State } from "./state.ts";

/** The names of a game's buttons. */
export type ButtonName<I extends Fields> = {
  [K in keyof I]: I[K]["initial"] extends boolean ? K : never;
}[keyof I];

/** Whoever holds a seat: a person or a computer opponent. The values are live. */
export interface Player<I extends Fields = Fields> {
  /** From 0 up to the game's most players, less one. */
  readonly seat: number;
  /** Stands for the player until they leave. Add components to it to keep a score or a team. */
  readonly entity: Entity;
  readonly name: string;
  readonly bot: boolean;
  /** What is held in this tick. */
  readonly input: Readonly<Values<I>>;
  /** What was held in the tick before. */
  readonly lastInput: Readonly<Values<I>>;
  /** Whether a button went down in this tick. */
  pressed(button: ButtonName<I>): boolean;
  /** Whether a button came up in this tick. */
  released(button: ButtonName<I>): boolean;
}

export function bindPlayer<I extends Fields>(
  schema: Schema<I>,
  state: State<Words>,
  seat: number,
): Player<I> {
  const slot = slotOfSeat(seat);
  const bind = <F extends Fields>(component: Schema<F>["input"]): Values<F> => {
    const table = state.table(schema.indexOf(component));
    return component.bind(table, slot * table.stride);
  };
  const details = bind(Seat);
  const input = bind(schema.input);
  const lastInput = bind(schema.lastInput);
  return {
    seat,
    input,
    lastInput,
    get entity(): Entity {
      return state.entityIn(slot);
    },
    get name(): string {
      return details.name;
    },
    get bot(): boolean {
      return details.bot;
    },
    pressed: (button) => input[button] === true && lastInput[button] === false,
    released: (button) => input[button] === false && lastInput[button] === true,
  };
}
