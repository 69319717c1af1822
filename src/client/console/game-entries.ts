/** The console's entries that look into a room's match, or send a line to its host. */
import type { Guest } from "../../room/guest.ts";
import { parseArguments } from "../../sim/console-line.ts";
import { MAX_SLOTS } from "../../sim/entity.ts";
import type { Game } from "../../sim/game.ts";
import type { WorldView } from "../../sim/world-view.ts";
import { ByteMeter } from "../../sync/byte-meter.ts";
import { int } from "../../wire/number-fields.ts";
import { commandEntry, type Entry, variableEntry } from "./entries.ts";
import { componentsOf, describeBytes, describeEntity, listEntities, slotsOf } from "./reports.ts";

/** What those entries need of the console. */
export interface Desk {
  readonly game: Game;
  readonly guest: Guest | undefined;
  send(line: string): void;
  /** Keeps a report on the screen and up to date, in place of the last. */
  watch(report: () => string): void;
}

const SLOT = { slot: int(0, MAX_SLOTS - 1) };

function knownWorld({ guest }: Desk): WorldView | undefined {
  return guest?.match?.started ? guest.match.world : undefined;
}

function worldOf(desk: Desk): WorldView {
  const world = knownWorld(desk);
  if (!world) throw new Error("no match is being played");
  return world;
}

function watchBytes(desk: Desk): void {
  const match = desk.guest?.match;
  if (!match || !("receiver" in match)) throw new Error("no snapshots are being sent");
  const [meter, sinceMs] = [new ByteMeter(), performance.now()];
  match.receiver.meter = meter;
  desk.watch(() => describeBytes(meter, Math.max(0.1, (performance.now() - sinceMs) / 1000)));
}

export function inspectorEntries(desk: Desk): Entry[] {
  const slotWords = (): string[] => {
    const world = knownWorld(desk);
    return world ? slotsOf(world).map(String) : [];
  };
  const pathsIn = (slot: string): string[] => {
    const world = knownWorld(desk);
    return world
      ? componentsOf(world, Number(slot)).flatMap(({ layout }) => layout.members.map(({ name }) => name))
      : [];
  };
  return [
    {
      name: "entities",
      help: "list the entities, or those that have a component",
      usage: () => "[COMPONENT]",
      complete: () => desk.game.schema.components.map(({ name }) => name),
      run: ([component = ""]) => listEntities(worldOf(desk), component),
    },
    {
      ...commandEntry("inspect", SLOT, "watch an entity's values", (words) => {
        const { slot } = parseArguments("inspect", SLOT, words);
        worldOf(desk);
        desk.watch(() => describeEntity(worldOf(desk), slot));
      }),
      complete: slotWords,
    },
    commandEntry("bytes", {}, "watch what snapshots cost, by component and field", () => watchBytes(desk)),
    {
      name: "edit",
      help: "host: change one of an entity's values",
      usage: () => "SLOT COMPONENT.FIELD VALUE",
      complete: ([slot, path]) =>
        slot === undefined ? slotWords() : path === undefined ? pathsIn(slot) : [],
      run: (words) => desk.send(["edit", ...words].join(" ")),
    },
  ];
}

/** The game's own variables and commands. */
export function declaredEntries(desk: Desk): Entry[] {
  const { variables, consoleCommands = [] } = desk.game;
  const sender =
    (name: string): Entry["run"] =>
    (words) =>
      desk.send([name, ...words].join(" "));
  const onHost = (help = ""): string => `host: ${help}`;
  return [
    ...Object.entries(variables?.variables ?? {}).map(([name, variable]) => {
      const read = (): unknown => {
        const world = knownWorld(desk);
        return (variables && world?.find(world.root, variables)?.[name]) ?? variable.initial;
      };
      return variableEntry(name, { ...variable, help: onHost(variable.help) }, read, sender(name));
    }),
    ...consoleCommands.map(({ name, fields, help }) =>
      commandEntry(name, fields, onHost(help), sender(name)),
    ),
  ];
}
