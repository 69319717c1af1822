import { TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import type { Screening } from "./screening.ts";

export const JUMP_TICKS = 5 * TICKS_PER_SECOND;

/** By `KeyboardEvent.key`. */
const ACTIONS = new Map<string, (screening: Screening) => void>([
  [" ", (screening) => screening.togglePlay()],
  ["k", (screening) => screening.togglePlay()],
  ["ArrowLeft", (screening) => screening.seek(screening.tick - JUMP_TICKS)],
  ["ArrowRight", (screening) => screening.seek(screening.tick + JUMP_TICKS)],
  ["ArrowUp", (screening) => screening.changeSpeed(1)],
  ["ArrowDown", (screening) => screening.changeSpeed(-1)],
  [",", (screening) => screening.step(-1)],
  [".", (screening) => screening.step(1)],
  ["Home", (screening) => screening.seek(0)],
  ["End", (screening) => screening.seek(Number.POSITIVE_INFINITY)],
]);

/** Takes the replay's keys before the game's controls and the menus get them, until `signal` is aborted. */
export function listenToKeys(screening: Screening, signal: AbortSignal): void {
  // A button that was clicked keeps the focus, but Space is meant for it only if Tab led there.
  let isTabbing = false;
  const onKey = (event: KeyboardEvent): void => {
    const { key, target, repeat } = event;
    if (key === "Tab") isTabbing = true;
    if (event.ctrlKey || event.metaKey || event.altKey || screening.page.parts.shell.hasDialog) return;
    const isOnSpeed = target instanceof HTMLSelectElement && isTabbing;
    if (target instanceof HTMLOptionElement || (isOnSpeed && key !== "Escape")) {
      event.stopPropagation();
      return;
    }
    const action = ACTIONS.get(key);
    if (!action || (key === " " && isTabbing && target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!(repeat && (key === " " || key === "k"))) action(screening);
  };
  const onPointer = (): void => {
    isTabbing = false;
  };
  addEventListener("keydown", onKey, { capture: true, signal });
  addEventListener("pointerdown", onPointer, { signal });
}
