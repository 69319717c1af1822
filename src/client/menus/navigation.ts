/** Works any buttons, links, sliders and selects inside an element by directions and a confirm button. */
import type { Direction } from "../input/menu-press.ts";
import type { MenuCue } from "../view.ts";
import { nearest } from "./nearest.ts";

const FOCUSABLE = "button, a[href], input, select, textarea, [tabindex]";

function stopsIn(root: HTMLElement): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (stop) =>
      stop.tabIndex >= 0 &&
      !stop.matches(":disabled, [inert], [inert] *") &&
      stop.getClientRects().length > 0 &&
      getComputedStyle(stop).visibility === "visible",
  );
}

function focus(target: HTMLElement | undefined): MenuCue | undefined {
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block: "nearest", inline: "nearest" });
  return target && "move";
}

function firstStop(stops: readonly HTMLElement[]): HTMLElement | undefined {
  return stops.find((stop) => stop.autofocus || stop.matches(".tf-main")) ?? stops[0];
}

export function focusFirst(root: HTMLElement): void {
  firstStop(stopsIn(root))?.focus({ preventScroll: true });
}

function isAdjustable(stop: HTMLElement): stop is HTMLSelectElement | HTMLInputElement {
  return stop instanceof HTMLSelectElement || (stop instanceof HTMLInputElement && stop.type === "range");
}

/** Moves a slider by one step, or a select to its next value, round and round. */
export function adjust(stop: HTMLSelectElement | HTMLInputElement, by: 1 | -1): void {
  const before = stop.value;
  if (stop instanceof HTMLInputElement) stop.stepUp(by);
  else {
    const open = [...stop.options].filter(({ disabled }) => !disabled);
    const next = open.at((open.findIndex(({ selected }) => selected) + by) % open.length);
    if (next) next.selected = true;
  }
  if (stop.value === before) return;
  for (const type of ["input", "change"]) stop.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Returns `move` if the focus moved. Presses and changes are heard as the events that a mouse would cause. */
export function navigate(root: HTMLElement, action: Direction | "confirm"): MenuCue | undefined {
  const stops = stopsIn(root);
  const current = stops.find((stop) => stop === document.activeElement);
  if (!current) return focus(firstStop(stops));
  if (action === "confirm") {
    if (current instanceof HTMLSelectElement) adjust(current, 1);
    else if (!isAdjustable(current)) current.click();
    return undefined;
  }
  if (!isAdjustable(current)) {
    const others = stops.filter((stop) => stop !== current);
    const boxes = others.map((stop) => stop.getBoundingClientRect());
    return focus(others[nearest(current.getBoundingClientRect(), boxes, action)]);
  }
  const by = action === "right" || action === "down" ? 1 : -1;
  // Left and right are taken, so up and down go in the page's order. That way no column is out of reach.
  if (action === "up" || action === "down")
    return focus(stops.at((stops.indexOf(current) + by) % stops.length));
  adjust(current, by);
  return undefined;
}
