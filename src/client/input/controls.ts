/** What a view declares about its controls, and the flat form in which the engine keeps that. */
import type { Fields, Values } from "../../wire/field.ts";
import type { PadButton, Side } from "./gamepad.ts";

/** Keys by their `KeyboardEvent.code`, such as `KeyZ`, or `MouseLeft`, `MouseMiddle` and `MouseRight`. The first is shown to players. */
type Keys = readonly string[];

interface Shown<Half> {
  /** What players are told it does. The default is the input's name. */
  readonly label?: string;
  /** The keys for two who share a keyboard. The right half, which has the arrows, is the first player's. */
  readonly shared?: readonly [left: Half, right: Half];
  /** Whether it is on a touch screen. By default it is if it has keys. Only the first such stick is. */
  readonly touch?: boolean;
  /** False leaves it out of the short key help. */
  readonly help?: boolean;
}

type AxisKeys = Readonly<Record<"negative" | "positive", Keys>>;
type StickKeys = Readonly<Record<"left" | "right" | "up" | "down", Keys>>;

export interface ButtonBinding extends Shown<Keys> {
  /** For a player who has the keyboard to themselves. */
  readonly keys?: Keys;
  readonly pad?: readonly PadButton[];
}

export interface AxisBinding extends Shown<AxisKeys>, Partial<AxisKeys> {
  readonly pad?: { readonly stick: Side; readonly axis: "x" | "y" };
}

export interface StickBinding extends Shown<StickKeys>, Partial<StickKeys> {
  readonly pad?: Side;
  /** Tilts it fully toward the pointer, from the renderer's `aimOrigin`, while no key or gamepad tilts it. */
  readonly mouse?: boolean;
}

/** The usual way to move: the arrows or WASD, which two at one keyboard have one each of, or a gamepad's left stick. */
export const ARROWS_OR_WASD: StickBinding = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
  shared: [
    { left: ["KeyA"], right: ["KeyD"], up: ["KeyW"], down: ["KeyS"] },
    { left: ["ArrowLeft"], right: ["ArrowRight"], up: ["ArrowUp"], down: ["ArrowDown"] },
  ],
  pad: "left",
};

type PartKeys = Partial<AxisKeys & StickKeys & { readonly keys: Keys }>;

interface AnyBinding extends Shown<Keys | PartKeys>, PartKeys {
  readonly pad?: (ButtonBinding | AxisBinding | StickBinding)["pad"];
  readonly mouse?: boolean;
}

type BindingFor<Value> = unknown extends Value
  ? AnyBinding
  : Value extends boolean
    ? ButtonBinding
    : Value extends number
      ? AxisBinding
      : StickBinding;

/** The keys, gamepad controls and touch controls for each of a game's inputs. */
export type Controls<I extends Fields> = { readonly [K in keyof I]?: BindingFor<Values<I>[K]> };

/** The whole keyboard, either half of a shared one, or a gamepad. */
export const SCHEMES = ["alone", "right", "left", "pad"] as const;
export type Scheme = (typeof SCHEMES)[number];

/** The mouse goes with the keyboard's first player. */
export const hasMouse = (scheme: Scheme | undefined): boolean => scheme === "alone" || scheme === "right";

/**
 * The codes that are bound to each slot. On a keyboard a slot is `jump` or `move.left`. On a gamepad it is `jump`
 * or `move`, and a code is a button, a stick such as `left.tilt`, or an axis such as `left.x`.
 */
export type CodeTable = Readonly<Record<Scheme, Readonly<Record<string, readonly string[]>>>>;

export interface Control {
  readonly name: string;
  readonly label: string;
  readonly kind: keyof typeof PARTS;
  /** Its keyboard slots, in the order in which players are shown them. */
  readonly slots: readonly string[];
  readonly touch: boolean;
  readonly mouse: boolean;
  readonly help: boolean;
}

export interface ControlSet {
  readonly controls: readonly Control[];
  readonly defaults: CodeTable;
}

const PARTS = {
  button: ["keys"],
  axis: ["negative", "positive"],
  stick: ["left", "up", "down", "right"],
} as const;

function padCodes(pad: AnyBinding["pad"] = []): readonly string[] {
  if (typeof pad === "string") return [`${pad}.tilt`];
  return "stick" in pad ? [`${pad.stick}.${pad.axis}`] : pad;
}

function keysOf(half: Keys | PartKeys | undefined, part: keyof PartKeys): Keys {
  return half && "length" in half ? half : (half?.[part] ?? []);
}

export function controlSet(input: Fields, declared: Controls<Fields>): ControlSet {
  const defaults: Record<Scheme, Record<string, Keys>> = { alone: {}, right: {}, left: {}, pad: {} };
  const controls: Control[] = [];
  const unshared: string[] = [];
  for (const [name, binding] of Object.entries(declared)) {
    if (!binding) continue;
    const rest = input[name]?.initial;
    const kind = typeof rest === "boolean" ? "button" : typeof rest === "number" ? "axis" : "stick";
    const slots = PARTS[kind].map((part) => {
      const slot = kind === "button" ? name : `${name}.${part}`;
      defaults.alone[slot] = binding[part] ?? [];
      defaults.left[slot] = keysOf(binding.shared?.[0], part);
      defaults.right[slot] = keysOf(binding.shared?.[1], part);
      return slot;
    });
    if (!binding.shared) unshared.push(...slots);
    defaults.pad[name] = padCodes(binding.pad);
    const { label = name, help = true, touch = slots.some((slot) => defaults.alone[slot]?.length) } = binding;
    controls.push({ name, label, kind, slots, touch, mouse: binding.mouse ?? false, help });
  }
  // What has no shared keys stays with the first player, as far as its keys are free.
  const taken = [defaults.left, defaults.right].flatMap((half) => Object.values(half).flat());
  for (const slot of unshared)
    defaults.right[slot] = (defaults.alone[slot] ?? []).filter((code) => !taken.includes(code));
  return { controls, defaults };
}
