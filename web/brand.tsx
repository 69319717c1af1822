import type { JSX } from "preact";
import mark from "./mark.svg";

const LETTERS = [
  "M0 2h14M7 2v16",
  "M21 18V2h7l4 3v3l-4 3h-7m6 0l5 7",
  "M40 2v16",
  "M48 18V2h11M48 11h8",
  "M66 2v12l3 4h6l3-4V2",
  "M86 2v16h10",
  "M114 2h-8l-4 4v8l4 4h8",
  "M121 18l7-16 7 16h-7",
].join("");

/** The mark and the name, for inside a link that has a label. */
export function Brand(): JSX.Element {
  return (
    <>
      <img src={mark} alt="" width="38" height="38" />
      <svg viewBox="-7 -1 146 22" aria-hidden="true">
        <path d={LETTERS} transform="skewX(-10)" />
      </svg>
    </>
  );
}
