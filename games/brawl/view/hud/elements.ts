/** Making and changing the HUD's elements. Strings are always text, never markup. */
import { element } from "trifulca/client";

export function div(className: string, ...children: (Node | string)[]): HTMLDivElement {
  return element("div", className, ...children);
}

/** Plays an animation that is only decoration, unless the HUD is marked for reduced motion. */
export function flourish(target: HTMLElement, keyframes: Keyframe[], durationMs: number): void {
  if (!target.closest(".brawl-calm")) target.animate(keyframes, { duration: durationMs, easing: "ease-out" });
}

/** Wraps a change to the page so that it can be asked for every frame, and is made only for a new value. */
export function onChange<Value>(
  apply: (value: Value, before: Value | undefined) => void,
): (value: Value) => void {
  let shown: Value | undefined;
  return (value) => {
    if (value === shown) return;
    apply(value, shown);
    shown = value;
  };
}
