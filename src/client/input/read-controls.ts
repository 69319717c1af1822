import type { Bindings } from "./bindings.ts";
import { type Control, hasMouse, type Scheme } from "./controls.ts";
import { CENTRE, type Pad, type PadButton, type Tilt, withDeadZone } from "./gamepad.ts";
import type { Keyboard } from "./keyboard.ts";

/** The devices that one seat may use in one tick. */
export interface Sources {
  readonly keys?: { readonly keyboard: Keyboard; readonly scheme: Scheme };
  /** Toward the pointer. */
  readonly mouse?: Tilt;
  readonly pads: readonly Pad[];
  /** Its buttons are named for their controls. */
  readonly touch?: { readonly buttons: Keyboard; readonly tilt: Tilt };
  readonly deadZone: number;
}

const isTilted = ({ x, y }: Tilt): boolean => x !== 0 || y !== 0;

/** The direction pad stands in for the left stick, except where it is bound to a button. */
function padTilt(bindings: Bindings, pad: Pad, code: string, deadZone: number): Tilt {
  const side = code.startsWith("left") ? "left" : "right";
  const tilt = withDeadZone(pad[side], deadZone);
  if (isTilted(tilt) || side === "right") return tilt;
  const held = (button: PadButton): number =>
    Number(pad.pressed.includes(button) && !bindings.slotOf("pad", button));
  return { x: held("right") - held("left"), y: held("up") - held("down") };
}

function readControl(
  bindings: Bindings,
  control: Control,
  sources: Sources,
  hasTouchStick: boolean,
): unknown {
  const { name, kind } = control;
  const { keys, mouse, pads, touch, deadZone } = sources;
  const padCodes = bindings.codes("pad", name);
  if (kind === "button") {
    return (
      Boolean(keys?.keyboard.held(bindings.codes(keys.scheme, name)) || touch?.buttons.held([name])) ||
      pads.some(({ pressed }) => pressed.some((button) => padCodes.includes(button)))
    );
  }
  const direction = (negative: string, positive: string): number =>
    keys?.keyboard.direction(
      bindings.codes(keys.scheme, `${name}.${negative}`),
      bindings.codes(keys.scheme, `${name}.${positive}`),
    ) ?? 0;
  const tilts = padCodes.flatMap((code) => pads.map((pad) => padTilt(bindings, pad, code, deadZone)));
  if (touch && hasTouchStick) tilts.push(touch.tilt);
  if (mouse && control.mouse && hasMouse(keys?.scheme)) tilts.push(mouse);
  const tilt = tilts.find(isTilted) ?? CENTRE;
  if (kind === "axis")
    return direction("negative", "positive") || tilt[padCodes[0]?.endsWith(".y") ? "y" : "x"];
  const keyed = { x: direction("left", "right"), y: direction("down", "up") };
  return isTilted(keyed) ? keyed : tilt;
}

/** One seat's input: what its keys say, or else its gamepads, or else the touch screen or the mouse. */
export function readControls(bindings: Bindings, sources: Sources): Record<string, unknown> {
  const touchStick = bindings.controls.find(({ kind, touch }) => touch && kind === "stick");
  return Object.fromEntries(
    bindings.controls.map((control) => {
      const hasTouchStick = touchStick ? control === touchStick : control.touch;
      return [control.name, readControl(bindings, control, sources, hasTouchStick)];
    }),
  );
}
