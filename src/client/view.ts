import type { Chosen } from "../sim/choice-form.ts";
import type { Command } from "../sim/command.ts";
import type { Assets, Game } from "../sim/game.ts";
import type { Message } from "../sim/message.ts";
import type { Scene } from "../sync/scene.ts";
import type { Fields } from "../wire/field.ts";
import type { BestTimes } from "./best-times.ts";
import type { ViewConsole } from "./console/entries.ts";
import type { Controls } from "./input/controls.ts";
import type { Settings } from "./settings.ts";
import type { SetupRoom } from "./setup-room.ts";
import type { Point } from "./split/cells.ts";

/** What a view is given when the page opens. */
export interface ViewContext<Content> {
  /** An element that fills the window. Put a canvas and a HUD in it. */
  readonly container: HTMLElement;
  readonly assets: Assets;
  /** What the rules' `load` returned. */
  readonly content: Content;
  /** What the player has set. It is live: read it when it is needed. */
  readonly settings: Settings;
  /** Adds the view's own commands and variables to the console. */
  readonly console: ViewConsole;
  /** Sends one of the game's messages to its host side. Until a match has begun, they are dropped. */
  send(message: Message): void;
  /**
   * Gives one of the game's commands for a local seat, by default the first. It resolves to the reason if the command
   * is refused, and otherwise to undefined once it shows in the world.
   */
  command(command: Command, seat?: number): Promise<string | undefined>;
  /**
   * The best times on one of the boards that the rules' results name. It asks the server each time, and never rejects.
   * Once the phase is `finished`, that match is among them.
   */
  bestTimes(board: string): Promise<BestTimes>;
}

/** One frame's worth of facts that are not in the scene. */
export interface Frame {
  /** The container's size in CSS pixels. */
  readonly width: number;
  readonly height: number;
  /** Real time since the last frame, at most 0.1. It runs on when the match stands still, and at a replay's speed. */
  readonly deltaSeconds: number;
  /** The part of the container, from its top left corner, that the engine's results panel leaves free. */
  readonly uncovered: { readonly width: number; readonly height: number };
  /** `waiting` is a room's set-up, and `finished` its results. */
  readonly phase: "title" | "waiting" | "playing" | "finished";
  /** Whether the menu has stopped an offline match, or a replay is paused. */
  readonly paused: boolean;
  readonly settings: Settings;
  /** Counts the page's matches, and a replay's seeks. When it changes, drop whatever was kept by `scene.key`. */
  readonly match: number;
}

/** The focus moved, a value changed, a button was pressed, a menu closed, or a player took a seat. */
export type MenuCue = "move" | "change" | "confirm" | "back" | "join";

/** A button on the title screen that opens a room in a set way. */
export interface Preset {
  readonly label: string;
  readonly offline?: boolean;
  /** True skips set-up. */
  readonly instant?: boolean;
  /** How many people play on this page. The default is one. */
  readonly seats?: number;
  readonly options?: Chosen;
  readonly picks?: Chosen;
  readonly bots?: number;
  readonly botPicks?: Chosen;
}

/** A way on from the results, such as the next level. */
export interface Sequel {
  readonly label: string;
  /** What changes for the next match. */
  readonly options: Chosen;
}

/** What a view's `open` returns. Only `draw` is needed. */
export interface Renderer<I extends Fields, Content> {
  /** Called once a screen refresh. There is no scene on the title, in set-up, or for a moment before a match. */
  draw(scene: Scene<I, Content> | undefined, frame: Frame): void;
  /**
   * Under `trifulca dev`: these content files were saved, and the context's `assets` and `content` are the new ones.
   * Return true once what is drawn follows them. Otherwise, or without this, the page reloads and takes its seats again.
   */
  refresh?(paths: readonly string[]): boolean | Promise<boolean>;
  /**
   * Where a local seat's player was last drawn, in CSS pixels. A stick with `mouse` points from there to the pointer,
   * and rests while this is undefined. Without this method, it points from the middle of the window.
   */
  aimOrigin?(seat: number): Point | undefined;
  /** Gets the messages that the game's host side sends. */
  onMessage?(message: Message): void;
  /** A few words about one seat for the results, such as "3 KOs". */
  summary?(scene: Scene<I, Content>, seat: number): string;
  /** Gives the room's leader a button on the results that plays on with other options, without going through set-up. */
  sequel?(options: Chosen): Sequel | undefined;
  /** What heads the title screen, in place of the game's name. */
  logo?(): HTMLElement;
  /** Replaces the engine's panel each time a room gathers. The element is put in a layer that fills the window. */
  setup?(room: SetupRoom): HTMLElement;
  /** Hears what happens in menus, to play a sound. It does not hear presses that `setup`'s own listener took. */
  onMenu?(cue: MenuCue): void;
}

/** How a game looks, and how it is controlled. */
export interface ViewDefinition<I extends Fields, Content> {
  readonly controls: Controls<I>;
  /** CSS colours, for the engine's own lists of players: one for each seat in turn, or a function, as for teams. */
  readonly seatColours?: readonly string[] | ((seat: number, picks: Chosen, options: Chosen) => string);
  readonly presets?: readonly Preset[];
  /** Loads what drawing needs. The player joins the room only after this, so nobody waits in a match for it. */
  open(context: ViewContext<Content>): Promise<Renderer<I, Content>> | Renderer<I, Content>;
}

/** A game with its looks and controls, as `defineView` makes it. */
export interface View<I extends Fields = Fields, Content = unknown> extends ViewDefinition<I, Content> {
  readonly game: Game<I, Content>;
}

/** Pairs a game with its view. Export the result as the default of `view/index.ts`. */
export function defineView<I extends Fields, Content>(
  game: Game<I, Content>,
  view: ViewDefinition<NoInfer<I>, NoInfer<Content>>,
): View<I, Content> {
  return { ...view, game };
}
