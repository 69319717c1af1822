import { EMOTES } from "../rules/components.ts";
import { centreOf } from "./board-painting.ts";
import type { CellGrid } from "./cell-grid.ts";
import type { EmoteName } from "./emotes.ts";
import { isInReach, type Spot } from "./pointing.ts";

type Step = readonly [columns: number, rows: number];

const [UP, DOWN, LEFT, RIGHT] = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
] as const;
const KEY_STEPS: Readonly<Record<string, Step>> = {
  ArrowUp: UP,
  ArrowDown: DOWN,
  ArrowLeft: LEFT,
  ArrowRight: RIGHT,
  KeyW: UP,
  KeyS: DOWN,
  KeyA: LEFT,
  KeyD: RIGHT,
};
const STICK_TILT = 0.6;
/** A finger cannot hover, so its ghost goes home this long after it last touched. */
const TOUCH_MS = 1200;

export interface SteeringActions {
  play(cell: number): void;
  emote(emote: EmoteName): void;
}

/** What is held on any gamepad in the standard layout. */
function heldOnPads(): Set<Step | "play"> {
  const held = new Set<Step | "play">();
  let pads: (Gamepad | null)[];
  try {
    pads = navigator.getGamepads();
  } catch {
    // Some browsers offer none to a plain-http page.
    return held;
  }
  for (const {
    buttons,
    axes: [x = 0, y = 0],
  } of pads.filter((pad) => pad !== null)) {
    if (buttons[0]?.pressed) held.add("play");
    for (const [index, step] of [UP, DOWN, LEFT, RIGHT].entries()) {
      if (buttons[12 + index]?.pressed || x * step[0] + y * step[1] > STICK_TILT) held.add(step);
    }
  }
  return held;
}

/** The pointer, the keys and gamepads. Clicks, taps, Enter and Space are the cells' own. */
export class Steering {
  private readonly grid: CellGrid;
  private readonly actions: SteeringActions;
  private pointer: PointerEvent | undefined;
  private usesCursor = false;
  private enabled = false;
  private held = new Set<Step | "play">();

  constructor(container: HTMLElement, grid: CellGrid, actions: SteeringActions) {
    this.grid = grid;
    this.actions = actions;
    for (const type of ["pointermove", "pointerdown"] as const) {
      container.addEventListener(type, (event) => {
        this.pointer = event;
        this.usesCursor = false;
      });
    }
    container.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") this.pointer = undefined;
    });
    document.addEventListener("keydown", (event) => {
      // Keys that are typed into the chat, or that work a menu, are not for the board.
      const isOurs =
        event.target === document.body || (event.target instanceof Node && container.contains(event.target));
      if (this.enabled && isOurs && !(event.ctrlKey || event.metaKey || event.altKey)) this.press(event);
    });
  }

  /** Whether the spot is where a finger last was, and so is no promise of a move. */
  get isTouch(): boolean {
    return !this.usesCursor && this.pointer?.pointerType === "touch";
  }

  /** Call it each frame. Returns where the player points, if that is on the board or near it. */
  update(enabled: boolean, board: DOMRect, size: number): Spot | undefined {
    const { grid, pointer } = this;
    const held = heldOnPads();
    // The press that closes a menu must not play.
    for (const press of enabled && this.enabled ? held : []) {
      if (this.held.has(press)) continue;
      if (press === "play" && grid.hasFocus) this.actions.play(grid.cursor);
      else this.step(press === "play" ? [0, 0] : press);
    }
    this.held = held;
    this.enabled = enabled;
    if (!enabled) return undefined;
    if (this.usesCursor) {
      const [x, y] = centreOf(grid.cursor, size);
      return { x: x / size, y: y / size };
    }
    if (pointer?.pointerType === "touch" && performance.now() > pointer.timeStamp + TOUCH_MS)
      return undefined;
    const spot = pointer && {
      x: (pointer.clientX - board.x) / board.width,
      y: (pointer.clientY - board.y) / board.height,
    };
    return spot && isInReach(spot) ? spot : undefined;
  }

  private step([columns, rows]: Step): void {
    this.usesCursor = true;
    this.grid.step(columns, rows);
  }

  private press({ code, repeat }: KeyboardEvent): void {
    const step = KEY_STEPS[code];
    const emote = EMOTES[Number(/^Digit(\d)$/.exec(code)?.[1]) - 1];
    if (step) this.step(step);
    else if (emote && !repeat) this.actions.emote(emote);
  }
}
