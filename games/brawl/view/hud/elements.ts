/** Making and changing the HUD's elements. Strings are always text, never markup. */

export function div(className: string, ...children: (Node | string)[]): HTMLDivElement {
  const made = document.createElement("div");
  made.className = className;
  made.append(...children);
  return made;
}

/** Plays an animation that is only decoration, unless the HUD is marked for reduced motion. */
export function flourish(element: HTMLElement, keyframes: Keyframe[], durationMs: number): void {
  if (!element.closest(".brawl-calm"))
    element.animate(keyframes, { duration: durationMs, easing: "ease-out" });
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
