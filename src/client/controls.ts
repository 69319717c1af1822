import type { Fields, Values } from "../wire/field.ts";
import { isPressed, type Pad, type PadButton, stickOf } from "./gamepad.ts";
import type { Keyboard } from "./keyboard.ts";

/** Keys by their `KeyboardEvent.code`, such as `KeyZ` or `ArrowLeft`. The first is the one shown to players. */
type Keys = readonly string[];

interface Labelled {
  /** What players are told it does. The default is the input's name. */
  readonly label?: string;
}

export interface ButtonBinding extends Labelled {
  readonly keys: Keys;
  readonly pad?: readonly PadButton[];
}

export interface AxisBinding extends Labelled {
  readonly negative: Keys;
  readonly positive: Keys;
  readonly pad?: { readonly stick: "left" | "right"; readonly axis: "x" | "y" };
}

export interface StickBinding extends Labelled {
  readonly left: Keys;
  readonly right: Keys;
  readonly up: Keys;
  readonly down: Keys;
  readonly pad?: "left" | "right";
}

export type Binding = ButtonBinding | AxisBinding | StickBinding;

type BindingFor<Value> = unknown extends Value
  ? Binding
  : Value extends boolean
    ? ButtonBinding
    : Value extends number
      ? AxisBinding
      : StickBinding;

/** The keys and gamepad controls for each of a game's inputs. */
export type Controls<I extends Fields> = { readonly [K in keyof I]?: BindingFor<Values<I>[K]> };

export function bindingsOf(controls: Readonly<Record<string, Binding | undefined>>): [string, Binding][] {
  return Object.entries(controls).flatMap(([name, binding]) => (binding ? [[name, binding]] : []));
}

/** A binding's lists of keys, in the order in which players are shown them. */
export function keyGroups(binding: Binding): Keys[] {
  if ("keys" in binding) return [binding.keys];
  if ("negative" in binding) return [binding.negative, binding.positive];
  return [binding.left, binding.up, binding.down, binding.right];
}

/** What the keyboard says, or else the gamepads. */
export function readBinding(binding: Binding, keyboard: Keyboard, pads: readonly Pad[]): unknown {
  if ("keys" in binding) {
    return keyboard.held(binding.keys) > 0 || (binding.pad ?? []).some((button) => isPressed(pads, button));
  }
  if ("negative" in binding) {
    const { pad } = binding;
    return (
      keyboard.direction(binding.negative, binding.positive) || (pad ? stickOf(pads, pad.stick)[pad.axis] : 0)
    );
  }
  const x = keyboard.direction(binding.left, binding.right);
  const y = keyboard.direction(binding.down, binding.up);
  return x === 0 && y === 0 && binding.pad ? stickOf(pads, binding.pad) : { x, y };
}
