import { type Fields, looseStore } from "../wire/field.ts";
import { Command } from "./command.ts";
import type { Bot, Game } from "./game.ts";
import type { InputFrame } from "./host-record.ts";
import type { Random } from "./random.ts";
import type { Schema } from "./schema.ts";

/** Quantises what a player holds. Whatever `values` leaves out is at rest. */
export function inputFrame(schema: Schema, values: Readonly<Record<string, unknown>> = {}): InputFrame {
  return Array.from(schema.input.layout.loose(values).words);
}

export function sameFrame(a: InputFrame, b: InputFrame): boolean {
  return a.every((word, lane) => word === b[lane]);
}

/** Whether something was pressed, let go or reversed between two frames, rather than only moved. */
export function hasEdge(a: InputFrame, b: InputFrame): boolean {
  return a.some((word, lane) => Math.sign(word) !== Math.sign(b[lane] ?? 0));
}

/** Changes one input at random about ten times a second, favouring rest and the extremes. */
function randomBot<I extends Fields, Content>(schema: Schema<I>, random: Random): Bot<I, Content> {
  const { layout } = schema.input;
  const store = layout.loose();
  return () => {
    const index = random.int(0, layout.lanes.length - 1);
    const lane = layout.lanes[index];
    if (lane && random.chance(1 / 6)) {
      const { min, max } = lane;
      const choices = [min, max, Math.max(min, Math.min(max, 0)), random.int(min, max)];
      const fresh = choices.filter((word) => word !== store.words[index]);
      if (fresh.length > 0) store.words[index] = random.pick(fresh);
    }
    return layout.read(store, 0);
  };
}

/** Now and then gives a command with values drawn at random, which the rules may well refuse. */
function randomCommand({ commands = [] }: Pick<Game, "commands">, random: Random): Command | undefined {
  if (commands.length === 0 || !random.chance(1 / 10)) return undefined;
  const type = random.pick(commands);
  const { lanes } = type.layout;
  const store = looseStore(lanes.length);
  store.words.set(lanes.map(({ min, max, change }) => (change === "text" ? 0 : random.int(min, max))));
  return new Command(type, type.layout.read(store, 0));
}

/** Presses things and gives commands at random. */
export function aimlessBot<I extends Fields, Content>(
  game: Game<I, Content>,
  random: Random,
): Bot<I, Content> {
  const press = randomBot<I, Content>(game.schema, random);
  return (world, player) => randomCommand(game, random) ?? press(world, player);
}

/** The game's computer player, or else an aimless one. */
export function botFor<I extends Fields, Content>(game: Game<I, Content>, random: Random): Bot<I, Content> {
  return game.bot?.(random) ?? aimlessBot(game, random);
}
