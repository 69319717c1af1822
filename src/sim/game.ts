import type { Fields, Values } from "../wire/field.ts";
import { type Chosen, choiceForms } from "./choice-form.ts";
import type { AnyChoices } from "./choices.ts";
import type { AnyCommandType, Command } from "./command.ts";
import type { AnyComponent } from "./component.ts";
import { type AnyVariables, type ConsoleCommand, hostNames } from "./console.ts";
import type { AnyEffect } from "./effect.ts";
import type { AnyEventType } from "./event.ts";
import { schemaOf } from "./game-schema.ts";
import type { AnyRecordType } from "./host-record.ts";
import type { Interest } from "./interest.ts";
import type { Legend } from "./legend.ts";
import type { AnyMessageType, Message, Post } from "./message.ts";
import type { Player } from "./player.ts";
import type { Random } from "./random.ts";
import { MAX_SEATS, type Schema } from "./schema.ts";
import { type SyncSettings, snapshots } from "./sync-settings.ts";
import type { World } from "./world.ts";
import type { WorldView } from "./world-view.ts";
import type { ZonePlan } from "./zone-plan.ts";

/** A game's content folder, the same on every machine. Paths use `/` and start inside the folder. */
export interface Assets {
  /** Every file, sorted. */
  readonly paths: readonly string[];
  bytes(path: string): Promise<Uint8Array<ArrayBuffer>>;
  text(path: string): Promise<string>;
  json(path: string): Promise<unknown>;
}

/** How a match ended. */
export interface Result {
  /** Seats from first place to last. Seats in the same list tied, and those left out get no place. */
  readonly places: readonly (readonly number[])[];
  /** For a match that runs on after it is decided, as for a victory pose: leaving from then on is no forfeit. */
  readonly decidedTick?: number;
  /** For players who were on one side: all who are placed have won, and nobody is rated. */
  readonly together?: boolean;
  /** How long they took, for the table of best times that is named `board`. It counts for all who are placed. */
  readonly time?: { readonly board: string; readonly ticks: number };
}

/**
 * Plays one seat: it is called 60 times a second, and returns what to hold or a command to give. It may remember what
 * it likes. On a host, what it holds takes effect six ticks later, like a quick player's reaction. There it is given the
 * whole world, with what `interest` and secrets would hide from a person.
 * In a turn-based match, one that returns undefined may not be asked again until the world changes.
 */
export type Bot<I extends Fields, Content> = {
  play(world: WorldView<I, Content>, player: Player<I>): Partial<Values<I>> | Command | undefined;
}["play"];

/** A game's code that runs on the host alone, and only once. It may keep state outside the world. */
export interface HostSide<I extends Fields, Content> {
  /** Runs before every tick. While a turn-based match is idle, that is about once a second. */
  tick?(world: WorldView<I, Content>): void;
  /** Gets what a player's view sent. `seat` is the first that their client holds. */
  onMessage?(message: Message, seat: number, world: WorldView<I, Content>): void;
  /** Runs once, when the match has ended or its room closes. Free here what the garbage collector cannot. */
  close?(): void;
}

/** What `defineGame` takes. */
export interface GameDefinition<I extends Fields, Content> {
  /** Lower-case letters, digits and `-`. It appears in addresses. */
  readonly name: string;
  /** As players see it. */
  readonly title?: string;
  /** One sentence for the lobby. */
  readonly description?: string;
  /** A match starts once `min` seats are filled. Later players drop in, up to `max`. */
  readonly players: { readonly min: number; readonly max: number };
  readonly input: I;
  readonly components: readonly AnyComponent[];
  /** What the room's leader chooses for a match. `world.root` has it before `setup` runs. */
  readonly options?: AnyChoices;
  /** What each player chooses. `player.entity` has it before `onJoin` runs. */
  readonly picks?: AnyChoices;
  /** What the console may tune. `world.root` has it before `setup` runs. */
  readonly variables?: AnyVariables;
  readonly consoleCommands?: readonly ConsoleCommand<NoInfer<I>, NoInfer<Content>>[];
  readonly effects?: readonly AnyEffect[];
  readonly events?: readonly AnyEventType[];
  readonly records?: readonly AnyRecordType<World<NoInfer<I>, NoInfer<Content>>>[];
  readonly commands?: readonly AnyCommandType<NoInfer<I>, NoInfer<Content>>[];
  readonly messages?: readonly AnyMessageType[];
  /** The default is `snapshots()`. */
  readonly sync?: SyncSettings;
  /** The component whose `x` and `y` say where an entity is. Interest, zones, `Riding` and `Passive` need it. */
  readonly position?: AnyComponent;
  /** Sends each client only what its players perceive, through `Focus` and `Nimbus`. */
  readonly interest?: Interest<NoInfer<I>, NoInfer<Content>>;
  /** A player's team, for components that only it may see and for shared sight. Undefined is none. */
  team?(world: WorldView<I, Content>, player: Player<I>): number | string | undefined;
  /** Divides a match into zones, or returns undefined to leave it whole. One with zones has no result and no replay. */
  zones?(content: Content, options: Chosen): ZonePlan | undefined;
  /** Reads what never changes, such as the shape of a stage. It becomes `world.content`, and is never sent. */
  load?(assets: Assets): Promise<Content> | Content;
  /** Names the numbers that index lists in the content, so that old replays follow when those lists change. */
  legends?(content: Content): readonly Legend[];
  /** Names the pieces of the content by kind, such as `levels`, for `trifulca content`. */
  catalogue?(content: Content): Readonly<Record<string, readonly string[]>>;
  /**
   * Lets `trifulca dev FILE` play a Tiled map in this game. The file is put in the content before `load` runs. This
   * gets its path there, and returns the options of a room that plays it.
   */
  optionsForMap?(content: Content, path: string): Chosen;
  /** Fills a new world, before anyone has joined. */
  setup?(world: World<I, Content>): void;
  onJoin?(world: World<I, Content>, player: Player<I>): void;
  /** Runs before the player's entities are despawned. */
  onLeave?(world: World<I, Content>, player: Player<I>): void;
  /** Run in this order, once a tick. A tick may be run many times, so they must change only the world. */
  readonly systems: readonly System<NoInfer<I>, NoInfer<Content>>[];
  /** In a turn-based match: the next tick to run even if nobody does anything, such as the end of a turn's time. */
  wakeTick?(world: WorldView<I, Content>): number | undefined;
  /** Ends the match by returning its result. A game without one is endless. */
  result?(world: WorldView<I, Content>): Result | undefined;
  /** Makes a computer player. Without it, they press things at random. */
  bot?(random: Random): Bot<I, Content>;
  /** Loads what only `host` needs, once and before the first match. Online clients never call it. */
  loadHost?(): Promise<void>;
  /** Called on the host at the start of each match. */
  host?(post: Post): HostSide<I, Content>;
}

/** One step of a game's rules. */
export type System<I extends Fields = Fields, Content = unknown> = {
  // Declaring callbacks as methods lets the engine hold any game as a plain `Game`.
  run(world: World<I, Content>): void;
}["run"];

/** Wraps a system that clients should not predict, as it needs what they do not know or decides what must not be taken back. */
export function hostOnly<I extends Fields, Content>(system: System<I, Content>): System<I, Content> {
  return (world) => world.isPrediction || system(world);
}

/** A game's rules, checked and ready to be hosted. */
export interface Game<I extends Fields = Fields, Content = unknown> extends GameDefinition<I, Content> {
  readonly title: string;
  readonly sync: SyncSettings;
  /** @internal */
  readonly schema: Schema<I>;
}

const MOST_INPUT_WORDS = 64;

function repeated(names: readonly string[]): string | undefined {
  return names.find((name, index) => names.indexOf(name) !== index);
}

/** Checks a game's rules. Export the result as the default of `rules/index.ts`. */
export function defineGame<I extends Fields, Content = undefined>(
  definition: GameDefinition<I, Content>,
): Game<I, Content> {
  const { name, players, records = [], messages = [], commands = [], sync = snapshots() } = definition;
  const refuse = (problem: string): never => {
    throw new Error(`game ${JSON.stringify(name)}: ${problem}`);
  };
  if (!/^[a-z][a-z0-9-]{0,31}$/.test(name)) {
    refuse("the name must be a lower-case letter followed by up to 31 lower-case letters, digits or -");
  }
  const { min, max } = players;
  if (!(Number.isInteger(min) && Number.isInteger(max) && min >= 1 && min <= max && max <= MAX_SEATS)) {
    refuse(`players needs whole numbers with 1 ≤ min ≤ max ≤ ${MAX_SEATS}, not ${min} and ${max}`);
  }
  const schema = schemaOf(definition, sync, refuse);
  const twice =
    repeated(schema.components.map((component) => component.name)) ??
    repeated(hostNames(definition)) ??
    repeated(records.map(({ recordName }) => recordName)) ??
    repeated(commands.map(({ commandName }) => commandName)) ??
    repeated(messages.map(({ messageName }) => messageName));
  if (twice !== undefined) refuse(`"${twice}" is declared twice; give each its own name`);
  if (schema.reckons && (sync.lockstep || sync.predict !== "none")) {
    refuse(
      'a field with a tolerance needs snapshots({ predict: "none" }), since running the rules needs exact state',
    );
  }
  if (sync.turns && schema.input.layout.lanes.length > 0) {
    refuse("a turn-based game has commands, and no input that is held; make input {}");
  }
  if (schema.input.layout.hasText) refuse("input cannot hold strings");
  if (schema.input.layout.lanes.length > MOST_INPUT_WORDS) {
    refuse(`input holds more than ${MOST_INPUT_WORDS} values`);
  }
  return { ...definition, title: definition.title ?? name, sync, schema };
}

/** A game with its content read. */
export interface LoadedGame<I extends Fields = Fields, Content = unknown> {
  readonly game: Game<I, Content>;
  readonly content: Content;
}

export async function loadGame<I extends Fields, Content>(
  game: Game<I, Content>,
  assets: Assets,
): Promise<LoadedGame<I, Content>> {
  // Content is inferred from `load`, and is undefined where there is none.
  const loaded = { game, content: (await game.load?.(assets)) as Content };
  // A choice that the content leaves empty should fail now, and not when a room opens.
  choiceForms(loaded);
  return loaded;
}

/** Loads a game for the end that runs its `host` side. */
export async function loadHostedGame<I extends Fields, Content>(
  game: Game<I, Content>,
  assets: Assets,
): Promise<LoadedGame<I, Content>> {
  const [loaded] = await Promise.all([loadGame(game, assets), game.loadHost?.()]);
  return loaded;
}
