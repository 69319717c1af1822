import { type Binding, keyGroups, readBinding } from "./controls.ts";
import { connectedPads } from "./gamepad.ts";
import { Keyboard } from "./keyboard.ts";

/** After this long with no sample, as between matches, earlier taps no longer count. */
const STALE_MS = 250;

/** Listens to the page's keyboard, and returns a function that reads one tick's input from it and the gamepads. */
export function listenToDevices(bindings: readonly [string, Binding][]): () => Record<string, unknown> {
  const keyboard = new Keyboard(bindings.flatMap(([, binding]) => keyGroups(binding).flat()));
  addEventListener("keydown", (event) => {
    const isForPage =
      event.target instanceof Element && event.target.closest("input, textarea, select, button, a");
    if (isForPage || event.ctrlKey || event.metaKey || event.altKey) return;
    if (keyboard.set(event.code, true)) event.preventDefault();
  });
  addEventListener("keyup", (event) => keyboard.set(event.code, false));
  // A key that is let go in another window sends us nothing.
  addEventListener("blur", () => keyboard.releaseAll());

  let sampledAtMs = 0;
  return () => {
    if (performance.now() - sampledAtMs > STALE_MS) keyboard.settle();
    sampledAtMs = performance.now();
    keyboard.sample();
    const pads = connectedPads();
    return Object.fromEntries(
      bindings.map(([name, binding]) => [name, readBinding(binding, keyboard, pads)]),
    );
  };
}
