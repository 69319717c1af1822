/** The parts that the engine's panels share. */
import type { ChoiceList, ChoiceValue } from "../../sim/choice-form.ts";
import { buttonElement, element } from "../dom.ts";
import type { Bindings } from "../input/bindings.ts";
import type { Scheme } from "../input/controls.ts";
import { mainCodeNames } from "../input/key-names.ts";
import { adjust } from "./navigation.ts";

export const spinner = (): HTMLElement => element("span", "tf-spinner");

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A line that a screen reader says whenever it changes. */
export function statusLine(className = ""): HTMLElement {
  return Object.assign(element("p", className), { role: "status" });
}

export interface Stepper {
  readonly root: HTMLElement;
  readonly select: HTMLSelectElement;
  show(value: ChoiceValue | undefined, editable?: boolean): void;
}

/** A labelled select between two arrows. `owner` is whose it is, where there are several of one name. */
export function stepper(
  { label, values }: Pick<ChoiceList, "label" | "values">,
  onChange: (value: ChoiceValue) => void,
  owner?: string,
): Stepper {
  const select = element("select", "", ...values.map((each) => element("option", "", each.label)));
  select.ariaLabel = owner ? `${label}, ${owner}` : label;
  select.addEventListener("change", () => onChange(values[select.selectedIndex]?.value ?? ""));
  // They are for a mouse or a finger. Keys and screen readers work the select itself.
  const arrow = (text: string, by: 1 | -1): HTMLElement =>
    Object.assign(
      buttonElement(text, () => adjust(select, by), "tf-arrow tf-quiet"),
      { tabIndex: -1, ariaHidden: "true" },
    );
  const box = element("div", "tf-stepper", arrow("‹", -1), select, arrow("›", 1));
  const root = element("div", "tf-field", element("span", "", label), box);
  return {
    root,
    select,
    show(value, editable = true) {
      const index = values.findIndex((each) => each.value === value);
      if (select.selectedIndex !== index) select.selectedIndex = index;
      if (select.disabled === editable) select.disabled = !editable;
    },
  };
}

/** A labelled slider for a share, which it shows in percent. */
export function slider(
  label: string,
  value: number,
  { min, max }: Record<"min" | "max", number>,
  onChange: (value: number) => void,
): HTMLElement {
  const input = element("input", "");
  Object.assign(input, {
    type: "range",
    min: min * 100,
    max: max * 100,
    step: 5,
    value: value * 100,
    ariaLabel: label,
  });
  const shown = element("span", "", `${input.value}%`);
  input.addEventListener("input", () => {
    shown.textContent = `${input.value}%`;
    onChange(input.valueAsNumber / 100);
  });
  return element("div", "tf-field", element("span", "", label), element("div", "tf-slider", input, shown));
}

/** The first key of each of the main controls. */
export function keyHelp(bindings: Bindings, scheme: Scheme): HTMLElement {
  const entries = bindings.controls.flatMap((control) => {
    const { label, help } = control;
    const caps = mainCodeNames(bindings, scheme, control).map((name) => element("kbd", "", name));
    return help && caps.length > 0 ? element("span", "", ...caps, ` ${label}`) : [];
  });
  return element("div", "tf-keys", ...entries);
}
