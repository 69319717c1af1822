/** What a game lets the console do to its world. A line reaches the world as a host record, so replays have it too. */
import type { Field, Fields, Values } from "../wire/field.ts";
import { int } from "../wire/number-fields.ts";
import { suggest } from "../wire/suggest.ts";
import { type AnyComponent, type Component, component } from "./component.ts";
import { parseArguments, parseWord, wordsOf } from "./console-line.ts";
import { MAX_SLOTS } from "./entity.ts";
import type { HostRecord } from "./host-record.ts";
import type { Player } from "./player.ts";
import type { World } from "./world.ts";

export const CONSOLE_RECORD = "$console";

/** A value that the console can change. */
export interface Variable<T = unknown> {
  readonly field: Field<T>;
  readonly initial: T;
  /** A few words for the console's list. */
  readonly help?: string;
}

/** Variables of any shape. */
export interface AnyVariables extends AnyComponent {
  /** @internal */
  readonly variables: Readonly<Record<string, Variable>>;
}

/** Declares values to tune while a match runs. Give it to `defineGame` as `variables`, and `world.root` has it before `setup`. */
export function variables<V extends Readonly<Record<string, Variable>>>(
  name: string,
  declared: V,
): Component<{ [K in keyof V]: V[K]["field"] }> & AnyVariables {
  const entries = Object.entries(declared).map(([key, { field, initial }]) => [
    key,
    { ...field, initial: field.parse(initial, `${name}.${key}.initial`) },
  ]);
  const fields: { [K in keyof V]: V[K]["field"] } = Object.fromEntries(entries);
  return Object.assign(component(name, fields), { variables: declared });
}

/** Something that the console can do to a world. */
export interface ConsoleCommand<I extends Fields = Fields, Content = unknown, F extends Fields = Fields> {
  readonly name: string;
  /** Its arguments, in order. */
  readonly fields: F;
  /** A few words for the console's list. */
  readonly help: string;
  /** Runs at the start of a tick. `player` is whoever typed it, unless they are watching. */
  run(world: World<I, Content>, values: Values<F>, player: Player<I> | undefined): void;
}

/** Declares a command for the game's `consoleCommands`. */
export function consoleCommand<F extends Fields, I extends Fields = Fields, Content = unknown>(
  name: string,
  fields: F,
  { help, run }: Pick<ConsoleCommand<I, Content, F>, "help" | "run">,
): ConsoleCommand<I, Content, F> {
  return { name, fields, help, run };
}

interface Declared<I extends Fields, Content> {
  readonly variables?: AnyVariables;
  readonly consoleCommands?: readonly ConsoleCommand<I, Content>[];
}

/** The names by which the console reaches a game's host. */
export function hostNames<I extends Fields, Content>({
  variables,
  consoleCommands = [],
}: Declared<I, Content>): string[] {
  return ["edit", ...Object.keys(variables?.fields ?? {}), ...consoleCommands.map(({ name }) => name)];
}

export function consoleRecord(line: string, seat = -1): HostRecord {
  return { type: "game", name: CONSOLE_RECORD, values: { line, seat } };
}

export type Deed<I extends Fields> = (player: Player<I> | undefined) => void;

function planEdit(world: World, [slotWord = "", path = "", word, ...more]: readonly string[]): () => void {
  const [componentName = "", key = ""] = path.split(/\.(?=[^.]*$)/);
  if (word === undefined || more.length > 0)
    throw new Error("edit takes a slot, component.field and a value");
  const entity = world.state.entityIn(parseWord(int(0, MAX_SLOTS - 1), slotWord, "edit: the slot"));
  if (!world.exists(entity)) throw new Error(`there is no entity in slot ${slotWord}`);
  const owned = world.schema.components.filter((each) => world.has(entity, each));
  const target = owned.find(({ name }) => name === componentName);
  if (!target)
    throw new Error(
      `entity ${slotWord} has no "${componentName}"; ${suggest(
        componentName,
        owned.map(({ name }) => name),
      )}`,
    );
  const member = target.layout.members.find((each) => each.key === key);
  if (!member)
    throw new Error(`${componentName} has no field "${key}"; ${suggest(key, Object.keys(target.fields))}`);
  const values = { [key]: parseWord(member.field, word, path) };
  return () => world.add(entity, { kind: "component", component: target, values });
}

/** Checks a line, and returns what does it. It throws the reason if the line makes no sense. */
export function planLine<I extends Fields, Content>(
  game: Declared<I, Content>,
  world: World<I, Content>,
  line: string,
): Deed<I> {
  const [name = "", ...words] = wordsOf(line);
  if (name === "edit") return planEdit(world, words);
  const command = game.consoleCommands?.find((each) => each.name === name);
  if (command) {
    const values = parseArguments(name, command.fields, words);
    return (player) => command.run(world, values, player);
  }
  const { variables: component } = game;
  const member = component?.layout.members.find(({ key }) => key === name);
  if (!component || !member)
    throw new Error(`there is no command or variable "${name}"; ${suggest(name, hostNames(game))}`);
  const [word] = words;
  if (word === undefined || words.length > 1) throw new Error(`${name} takes one value`);
  const values = { [name]: parseWord(member.field, word, name) };
  return () => world.add(world.root, { kind: "component", component, values });
}
