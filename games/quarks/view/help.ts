import { buttonElement, element } from "trifulca/client";

const STEPS = [
  ["Add a particle", "Take turns to add one to a cell. The cell takes your colour."],
  [
    "Fill a cell",
    "It holds one for each neighbour: 3 in a corner, 5 on an edge, 8 inside. A full cell crackles.",
  ],
  [
    "Set it off",
    "One more, and it reacts. Its neighbours each gain a particle and turn your colour, and may react in turn. Under “Colour only” they just turn.",
  ],
  ["Win", "Be the first to own the target number of particles, or take every cell."],
] as const;

export function helpDialog(): HTMLDialogElement {
  const dialog: HTMLDialogElement = element(
    "dialog",
    "q-help",
    element("h2", "", "How to play"),
    element("ol", "", ...STEPS.map(([title, text]) => element("li", "", element("b", "", title), text))),
    element(
      "p",
      "",
      "Click or tap a cell, or use the arrow keys and Enter, or a gamepad. Keys 1 to 6 are emotes.",
    ),
    buttonElement("Got it", () => dialog.close()),
  );
  dialog.ariaLabel = "How to play";
  // Escape closes it, and must not also open the engine's menu.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  return dialog;
}

export function logo(): HTMLElement {
  const word = element(
    "span",
    "q-word",
    element("span", "q-atom", element("i", ""), element("i", "")),
    "uarks",
  );
  return element(
    "span",
    "q-logo",
    word,
    element("span", "q-tagline", "One particle too many changes everything."),
  );
}
