/** What a key or a gamepad means to a menu. */
import type { Bindings } from "./bindings.ts";
import type { Pad, PadButton, Side } from "./gamepad.ts";
import type { Device } from "./local-seats.ts";

export type Direction = "left" | "right" | "up" | "down";

/** What one player can do in a menu. */
export type MenuAction = Direction | "confirm" | "back";

export interface MenuPress {
  readonly device: Device;
  /** `escape` and `start` open the menu, where nothing else takes them. */
  readonly action: MenuAction | "escape" | "start" | undefined;
  /** Whether it asks for a seat, on a device that has none. */
  readonly joins: boolean;
  /** Whether it plays too, so that it may be left over from a match that has just ended. */
  readonly plays: boolean;
}

const DIRECTIONS = ["left", "right", "up", "down"] as const;

const MENU_KEYS = new Map<string, MenuPress["action"]>([
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
  ["ArrowUp", "up"],
  ["ArrowDown", "down"],
  ["Enter", "confirm"],
  ["NumpadEnter", "confirm"],
  ["Space", "confirm"],
  ["Backspace", "back"],
  ["Escape", "escape"],
]);

export function isDirection(action: string | undefined): action is Direction {
  return DIRECTIONS.some((direction) => direction === action);
}

const buttonsOf = ({ controls }: Bindings): string[] =>
  controls.filter(({ kind }) => kind === "button").map(({ name }) => name);

/** The keys with which a second player takes the left half. If there is a choice, none that a lone player uses. */
export function joinKeys(bindings: Bindings): string[] {
  const keys = buttonsOf(bindings)
    .flatMap((name) => bindings.codes("left", name))
    .filter((code) => !MENU_KEYS.has(code));
  const spare = keys.filter((code) => !bindings.slotOf("alone", code));
  return spare.length > 0 ? spare : keys;
}

/** The game's first button confirms, and its second goes back. */
export function menuButtons(bindings: Bindings): Partial<Record<"confirm" | "back", string>> {
  const [confirm, back] = buttonsOf(bindings);
  return { confirm, back };
}

/** `split` is whether someone has the left half. Returns undefined for a key that means nothing. */
export function keyPress(bindings: Bindings, code: string, split: boolean): MenuPress | undefined {
  const isLeft = split ? bindings.slotOf("left", code) !== undefined : joinKeys(bindings).includes(code);
  const slot = bindings.slotOf(isLeft ? "left" : split ? "right" : "alone", code);
  if (slot === undefined && !MENU_KEYS.has(code)) return undefined;
  const { confirm, back } = menuButtons(bindings);
  const direction = DIRECTIONS.find((each) => slot?.endsWith(`.${each}`));
  const action =
    MENU_KEYS.get(code) ?? direction ?? (slot === confirm ? "confirm" : slot === back ? "back" : undefined);
  const joins = action === "confirm" || buttonsOf(bindings).some((name) => name === slot);
  return { device: isLeft ? "left" : "right", action, joins, plays: slot !== undefined };
}

const FIRST_REPEAT_MS = 400;
const REPEAT_MS = 110;
/** A stick must pass the first to point, and fall below the second to stop, so that it does not chatter. */
const [POINTS, STOPS] = [0.6, 0.4];

/** Turns one gamepad's states into presses. A direction that is held repeats. */
export class PadPresses {
  /** The buttons that went down at the last `read`, and the stick's axis that began to point, such as `left.x`. */
  fresh: string[] = [];
  private held: readonly PadButton[] = [];
  private readonly pointing: Partial<Record<Side, Direction>> = {};
  private direction: Direction | undefined;
  private repeatAtMs = 0;

  /** Keeps what is held now from repeating into a menu that has just opened. */
  stopRepeating(): void {
    this.repeatAtMs = Number.POSITIVE_INFINITY;
  }

  read(pad: Pad, nowMs: number): MenuPress[] {
    const buttons = pad.pressed.filter((button) => !this.held.includes(button));
    this.held = pad.pressed;
    this.fresh = [...buttons, ...this.point(pad, "left"), ...this.point(pad, "right")];
    const presses = buttons
      .filter((button) => !isDirection(button))
      .map((button): MenuPress => {
        const action =
          button === "south"
            ? "confirm"
            : button === "east"
              ? "back"
              : button === "start"
                ? button
                : undefined;
        return { device: pad.index, action, joins: action !== "back", plays: action !== "start" };
      });

    const direction = DIRECTIONS.find((each) => pad.pressed.includes(each)) ?? this.pointing.left;
    const isNew = direction !== this.direction;
    this.direction = direction;
    if (!direction || !(isNew || nowMs >= this.repeatAtMs)) return presses;
    this.repeatAtMs = nowMs + (isNew ? FIRST_REPEAT_MS : REPEAT_MS);
    return [...presses, { device: pad.index, action: direction, joins: false, plays: true }];
  }

  private point(pad: Pad, side: Side): string[] {
    const { x, y } = pad[side];
    const reach = { left: -x, right: x, up: y, down: -y };
    const before = this.pointing[side];
    if (before && reach[before] > STOPS) return [];
    const axis = Math.abs(x) > Math.abs(y) ? "x" : "y";
    const direction = axis === "x" ? (x < 0 ? "left" : "right") : y < 0 ? "down" : "up";
    this.pointing[side] = reach[direction] > POINTS ? direction : undefined;
    return this.pointing[side] ? [`${side}.${axis}`] : [];
  }
}
