import { type Fields, looseStore, type Values } from "../wire/field.ts";
import { Layout } from "../wire/layout.ts";
import type { Player } from "./player.ts";
import type { World } from "./world.ts";
import type { WorldView } from "./world-view.ts";

/** What a command does, and when it may. Both run alike on every machine that simulates. */
export interface CommandRules<F extends Fields, I extends Fields, Content> {
  /** Returns why it is not allowed now, in words for the player, or else undefined. It must change nothing. */
  refuse?(world: WorldView<I, Content>, player: Player<I>, values: Values<F>): string | undefined;
  /** Runs at the start of a tick, before the systems. */
  apply(world: World<I, Content>, player: Player<I>, values: Values<F>): void;
}

/** A kind of command, of any shape. */
export interface AnyCommandType<I extends Fields = Fields, Content = unknown> {
  /** As it was declared. */
  readonly commandName: string;
  /** @internal */
  readonly layout: Layout;
  /** @internal */
  readonly rules: CommandRules<Fields, I, Content>;
}

/** A kind of command. Call it to make one. */
export interface CommandType<F extends Fields = Fields, I extends Fields = Fields, Content = unknown>
  extends AnyCommandType<I, Content> {
  (values?: Partial<Values<F>>): Command;
}

/** A command with its values, ready to be given. */
export class Command {
  /** Tells a command from the input that a bot may return instead. */
  readonly kind = "command";
  /** @internal */
  readonly name: string;
  /** @internal As the fields hold them. */
  readonly values: Readonly<Record<string, unknown>>;
  /** @internal Set if a value did not fit its field. Clamping it would make another move than was meant. */
  misfit: string | undefined;

  /** @internal */
  constructor({ commandName, layout }: AnyCommandType, values: Readonly<Record<string, unknown>> = {}) {
    const store = looseStore(layout.lanes.length);
    store.misfit = (field) => {
      this.misfit ??= `${field} is out of range.`;
    };
    layout.write(store, 0, values);
    this.name = commandName;
    this.values = layout.read(store, 0);
  }
}

/**
 * Declares something that a player does once, such as a move on a board, as opposed to input, which is held.
 * It reaches the host reliably and in order, and enters the world only if `refuse` lets it.
 */
export function command<F extends Fields, I extends Fields = Fields, Content = unknown>(
  name: string,
  fields: F,
  rules: CommandRules<F, I, Content>,
): CommandType<F, I, Content> {
  const make = (values?: Partial<Values<F>>): Command => new Command(type, values);
  const type: CommandType<F, I, Content> = Object.assign(make, {
    commandName: name,
    layout: new Layout<Fields>(name, fields),
    rules,
  });
  return type;
}

/** The game's kind of command that has this name, with its number. */
export function commandNamed<I extends Fields, Content>(
  { commands = [] }: { readonly commands?: readonly AnyCommandType<I, Content>[] },
  name: string,
): { readonly type: AnyCommandType<I, Content>; readonly index: number } {
  const index = commands.findIndex(({ commandName }) => commandName === name);
  const type = commands[index];
  if (!type) throw new Error(`"${name}" is not among the game's commands; add it in defineGame`);
  return { type, index };
}
