import type { ChoiceList, Chosen } from "../sim/choice-form.ts";
import type { MenuAction } from "./input/menu-press.ts";

/** One seat of a room in set-up. */
export interface SetupSeat<Picks = Chosen> {
  readonly seat: number;
  readonly name: string;
  readonly bot: boolean;
  /** Whether it is played on this page. */
  readonly local: boolean;
  /** For a local seat, what plays it, such as "Gamepad 1". */
  readonly device: string | undefined;
  /** For a local seat, what its player presses to confirm and to go back, such as "Enter". A touch screen has none. */
  readonly buttons: { readonly confirm: string; readonly back: string } | undefined;
  /** For a local seat, the keys or gamepad buttons now bound to each input, as they are printed. A touch screen has none. */
  readonly keys: Readonly<Record<string, readonly string[]>> | undefined;
  /** A bot always is. */
  readonly ready: boolean;
  readonly connected: boolean;
  /** Whether it is the leader's first seat. */
  readonly leads: boolean;
  /** From the view's `seatColours`. */
  readonly colour: string;
  readonly picks: Readonly<Picks>;
}

/**
 * A room that is gathering, for a view's own set-up screen. Its values are live. Picks, options and readiness
 * change at once, and change back if the host refuses. What is not this page's to change is ignored, and a value
 * that the game does not have is thrown. To type the values, ask for
 * `SetupRoom<Values<typeof Rules.fields>, Values<typeof Pick.fields>>`.
 */
export interface SetupRoom<Options = Chosen, Picks = Chosen> {
  /** Those that are taken, in order. */
  readonly seats: readonly SetupSeat<Picks>[];
  readonly options: Readonly<Options>;
  readonly optionLists: readonly ChoiceList[];
  readonly pickLists: readonly ChoiceList[];
  /** Whether this page sets the options and the bots. */
  readonly leads: boolean;
  /** An offline room has none. `reachable` is whether the link works on other machines. */
  readonly invitation:
    | { readonly code: string; readonly url: string; readonly reachable: boolean }
    | undefined;
  /** A sentence on what the room waits for, with the countdown if there is one. */
  readonly status: string;
  /** A sentence on how another player joins on this page, while one can. */
  readonly joinHint: string | undefined;
  /** Aborts when the screen is taken down. The listeners below are dropped then. */
  readonly signal: AbortSignal;
  /** For a local seat, or for a bot if this page leads. */
  setPick(seat: number, picks: Partial<Picks>): void;
  setOption(options: Partial<Options>): void;
  /** The match starts when every person is ready. */
  setReady(seat: number, ready: boolean): void;
  addBot(picks?: Partial<Picks>): void;
  /** Adds a local player, on a device that is free. Pressing a button on one does the same. */
  addSeat(): void;
  /** Removes a bot, or a local seat that is not the last. */
  removeSeat(seat: number): void;
  /** Resolves to whether the invitation's link reached the clipboard. */
  copyInvitation(): Promise<boolean>;
  /** Opens the engine's menu, with its settings and controls. */
  openMenu(): void;
  /** Returns to the title. */
  leave(): void;
  /** The listener is called once the screen is up, and after every change. */
  onChange(listener: () => void): void;
  /**
   * Hears each local player's presses. Return true to take one. Otherwise it moves the focus among the screen's
   * buttons, sliders and selects, or presses the one that has it.
   */
  onMenu(listener: (seat: number, action: MenuAction) => boolean): void;
}
