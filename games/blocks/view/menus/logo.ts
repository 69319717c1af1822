import { element } from "trifulca/client";
import { COLOURS } from "../../rules/choices.ts";
import { cssOf } from "../palette.ts";
import "./logo.css";

/** The name, with a block for its O. */
export function logo(): HTMLElement {
  const block = element("i", "");
  block.style.background = cssOf(COLOURS.red);
  return element(
    "div",
    "blocks-logo",
    element("div", "", "BL", block, "CKS"),
    element("small", "", "Get further on each other's shoulders"),
  );
}
