import { buttonElement, element, setText } from "../dom.ts";
import type { Place } from "../input/bindings.ts";
import { SCHEMES, type Scheme } from "../input/controls.ts";
import { codeName } from "../input/key-names.ts";
import { isMouseCode } from "../input/mouse.ts";
import type { PageParts } from "../page.ts";
import { keep } from "../storage.ts";
import type { Panel } from "./shell.ts";
import { capitalised, statusLine, stepper } from "./widgets.ts";

const SCHEME_NAMES = {
  alone: "Keyboard",
  right: "Shared, right half",
  left: "Shared, left half",
  pad: "Gamepad",
};
const ADVICE = "Choose a control to change it.";

/** Lists what each control is bound to, and rebinds the one that is pressed. */
export function controlsPanel({ devices, shell, view }: PageParts): Panel {
  const { bindings } = devices;
  const list = element("div", "tf-bindings");
  const note = statusLine();
  const rows = new Map<string, { readonly root: HTMLElement; readonly caps: HTMLElement }>();
  let scheme: Scheme = devices.prefersPad ? "pad" : (devices.schemeOf("right") ?? "alone");

  const labelOf = (slot: string): string => {
    const control = bindings.controls.find(({ name, slots }) => name === slot || slots.includes(slot));
    const part = slot.slice((control?.name.length ?? 0) + 1);
    return capitalised(`${control?.label}${part && `: ${part}`}`);
  };

  const finish = (message: string): void => {
    devices.capture = undefined;
    setText(note, message);
    for (const [slot, { root, caps }] of rows) {
      const names = bindings.codes(scheme, slot).map((code) => element("kbd", "", codeName(scheme, code)));
      caps.replaceChildren(...(names.length > 0 ? names : ["none"]));
      root.classList.remove("tf-listening");
    }
  };

  const save = (message: string): void => {
    keep("localStorage", `controls/${view.game.name}`, bindings);
    finish(message);
  };

  const bind = (place: Place, code: string): void => {
    const loser = bindings.rebind(place, code);
    const done = `${labelOf(place.slot)} is now ${codeName(scheme, code)}.`;
    if (!loser) return void save(done);
    const [left] = bindings.codes(loser.scheme, loser.slot);
    const where = loser.scheme === scheme ? "" : ` on the ${loser.scheme} half`;
    save(
      `${done} ${labelOf(loser.slot)}${where} had it, and now has ${left ? codeName(scheme, left) : "none"}.`,
    );
  };

  const listen = (slot: string): void => {
    const place = { scheme, slot };
    const isPad = scheme === "pad";
    const wanted = !isPad
      ? `Press a key${bindings.usesMouse ? " or click" : ""}`
      : bindings.accepts(place, "south")
        ? "Press a button"
        : "Tilt a stick";
    finish(`${wanted} for ${labelOf(slot)}. ${isPad ? "Start" : "Escape"} cancels.`);
    rows.get(slot)?.root.classList.add("tf-listening");
    rows.get(slot)?.caps.replaceChildren(wanted);
    devices.capture = (pressed, device) => {
      if (
        pressed === "Escape" ||
        pressed === "start" ||
        (device === "pad" ? !isPad : isPad && isMouseCode(pressed))
      )
        return finish(ADVICE);
      const code = [pressed, pressed.replace(/\.[xy]$/, ".tilt")].find((each) =>
        bindings.accepts(place, each),
      );
      if (code) bind(place, code);
      else if (!isPad) setText(note, "That key is kept for the page. Press another.");
    };
  };

  const showScheme = (chosen: Scheme): void => {
    scheme = chosen;
    rows.clear();
    for (const slot of Object.keys(bindings.table[scheme])) {
      const caps = element("span", "");
      const root = buttonElement(labelOf(slot), () => listen(slot));
      root.append(caps);
      rows.set(slot, { root, caps });
    }
    list.replaceChildren(...[...rows.values()].map(({ root }) => root));
    finish(ADVICE);
  };

  const values = SCHEMES.map((value) => ({ value, label: SCHEME_NAMES[value] }));
  const device = stepper({ label: "Device", values }, (value) =>
    showScheme(SCHEMES.find((each) => each === value) ?? scheme),
  );
  const reset = buttonElement("Reset", () => {
    bindings.reset(scheme);
    save("The defaults are back.");
  });
  device.show(scheme);
  showScheme(scheme);
  const actions = element(
    "div",
    "tf-row",
    reset,
    buttonElement("Done", () => shell.back(), "tf-quiet"),
  );
  return {
    root: element(
      "section",
      "tf-panel tf-controls",
      element("h1", "", "Controls"),
      device.root,
      list,
      note,
      actions,
    ),
    close: () => finish(""),
  };
}
