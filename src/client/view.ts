import type { Assets, Game } from "../sim/game.ts";
import type { Message } from "../sim/message.ts";
import type { Scene } from "../sync/scene.ts";
import type { Fields } from "../wire/field.ts";
import type { Controls } from "./controls.ts";

/** What a view is given when the page opens. */
export interface ViewContext<Content> {
  /** An element that fills the window. Put a canvas and a HUD in it. */
  readonly container: HTMLElement;
  readonly assets: Assets;
  /** What the rules' `load` returned. */
  readonly content: Content;
  /** `basic` asks for the cheapest picture, for a machine with no graphics card. */
  readonly quality: "basic" | "full";
  /** Sends one of the game's messages to its host side. Until a match has begun, they are dropped. */
  send(message: Message): void;
}

/** One frame's worth of facts that are not in the scene. */
export interface Frame {
  /** The container's size in CSS pixels. */
  readonly width: number;
  readonly height: number;
  /** Real time since the last frame, at most 0.1. It runs on when the match stands still. */
  readonly deltaSeconds: number;
  /** The part of the container, from its top left corner, that the engine's results panel leaves free. */
  readonly uncovered: { readonly width: number; readonly height: number };
  /** `finished` while the results are up. */
  readonly phase: "waiting" | "playing" | "finished";
  /** Counts the room's matches. When it changes, drop whatever was kept by `scene.key`. */
  readonly match: number;
}

export interface Renderer<I extends Fields, Content> {
  /** Called once a screen refresh. There is no scene until the first match starts, nor for a moment before each. */
  draw(scene: Scene<I, Content> | undefined, frame: Frame): void;
  /** Gets the messages that the game's host side sends. */
  onMessage?(message: Message): void;
  /** A few words about one seat for the results, such as "3 KOs". */
  summary?(scene: Scene<I, Content>, seat: number): string;
}

/** How a game looks, and how it is controlled. */
export interface ViewDefinition<I extends Fields, Content> {
  readonly controls: Controls<I>;
  /** CSS colours, one for each seat in turn, for the engine's own lists of players. */
  readonly seatColours?: readonly string[];
  /** Loads what drawing needs. The player joins the room only after this, so nobody waits in a match for it. */
  open(context: ViewContext<Content>): Promise<Renderer<I, Content>> | Renderer<I, Content>;
}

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
