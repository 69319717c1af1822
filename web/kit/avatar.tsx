import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { dice } from "./dice.ts";

const INK = "#1b1433";
const HUES = [4, 24, 44, 84, 150, 176, 200, 228, 268, 300, 334] as const;
const BODIES = [
  "M6 40V23a14 14 0 0 1 28 0v17z",
  "M6 40V6l9 7h10l9-7v34z",
  "M7 40V15q0-5 5-5h16q5 0 5 5v25z",
  "M2 40L16 7q4-6 8 0l14 33z",
  "M6 40V16l2-9 6 5 6-7 6 7 6-5 2 9v24z",
  "M6 40V22q0-4 2-6a5 5 0 1 1 7-5h10a5 5 0 1 1 7 5q2 2 2 6v18z",
  "M6 40V23q0-6 4-9L9 5q5 0 7 6h8q2-6 7-6l-1 9q4 3 4 9v17z",
] as const;

const eye = (x: number, radius: number, glance: number): JSX.Element => (
  <>
    <circle cx={x} cy="22" r={radius} fill="#fff" stroke="none" />
    <circle cx={x + glance} cy="22" r={radius / 2} fill={INK} stroke="none" />
  </>
);
const EYES = [
  { left: true, right: true, lines: "" },
  { left: true, right: true, lines: "M11 16l7 3M29 16l-7 3" },
  { left: true, right: false, lines: "M22.5 22.5q3-3.5 6 0" },
  { left: false, right: false, lines: "M11.5 23q3-4 6 0M22.5 23q3-4 6 0" },
  { left: false, right: false, lines: "" },
  { left: true, right: true, lines: "M11 18h7M22 18h7" },
] as const;
const MOUTHS = [
  "M15 30q5 5 10 0",
  "M16 32q5 1 8-2",
  "M16 30h8q-1 4-4 4t-4-4",
  "M15 31l2.5 2 2.5-2 2.5 2 2.5-2",
] as const;

function creature(name: string): JSX.Element {
  const pick = dice(name);
  const [hue, body, eyes, glance] = [pick(HUES), pick(BODIES), pick(EYES), pick([-1, 0, 1])];
  const isCyclops = !eyes.left && eyes.lines === "";
  return (
    <svg class="avatar" viewBox="0 0 40 40" aria-hidden="true">
      <path d="M0 0h40v40H0z" fill={`hsl(${pick([195, 225, 255, 285, 325])} 48% 34%)`} />
      <path d={body} fill={`hsl(${hue} 88% 68%)`} />
      <g fill="none" stroke={INK} stroke-width="2" stroke-linecap="round" stroke-linejoin="round">
        {eyes.left && eye(14.5, 4, glance)}
        {eyes.right && eye(25.5, 4, glance)}
        {isCyclops && eye(20, 6, glance)}
        <path d={eyes.lines + pick(MOUTHS)} />
      </g>
    </svg>
  );
}

/** A small creature that follows from a name. It is decoration: put the name beside it. */
export function Avatar({ name }: { name: string }): JSX.Element {
  return useMemo(() => creature(name), [name]);
}
