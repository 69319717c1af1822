import { element } from "trifulca/client";
import { svg } from "./svg.ts";
import "./theme.css";

const INK = "#14122e";

/** Upright, on a line 100 high, each with where it stands. */
const LETTERS = [
  [
    "M0 0H64L82 16V38L72 48L86 59V82L68 100H0ZM29 22V39H50L54 35V26L50 22ZM29 59V78H53L57 74V63L53 59Z",
    "translate(-16 -12) scale(1.2)",
  ],
  ["M0 0H66L84 17V46L70 59L87 100H55L42 66H29V100H0ZM29 23V45H50L55 40V28L50 23Z", "translate(95)"],
  ["M28 0H66L94 100H63L59 82H35L31 100H0ZM47 26L39 61H55Z", "translate(188)"],
  ["M0 0H29L39 56L52 14H74L87 56L97 0H126L104 100H76L63 56L50 100H22Z", "translate(267)"],
  ["M0 0H30V72H92L72 100H0Z", "translate(400)"],
] as const;

/** How far each ray of the impact reaches, as a share of the longest. */
const RAYS = [1, 0.8, 0.95, 0.72, 0.9, 0.7, 1, 0.82, 1, 0.78, 0.98, 0.74, 1, 0.76, 0.92, 0.84];

function impact(scale: number, fill: string, outline: number): SVGElement {
  const points = RAYS.flatMap((reach) => [reach, 0.56]).map((reach, index) => {
    const angle = (index / RAYS.length) * Math.PI + 0.06;
    return `${232 + Math.cos(angle) * 318 * reach * scale},${50 + Math.sin(angle) * 138 * reach * scale}`;
  });
  return svg("polygon", { points: points.join(" "), fill, stroke: INK, "stroke-width": outline });
}

function word(fill: string, stroke: string, strokeWidth: number, drop = 0): SVGElement {
  return svg(
    "g",
    { fill, stroke, "stroke-width": strokeWidth, transform: `translate(${8 + drop / 2} ${drop}) skewX(-12)` },
    ...LETTERS.map(([d, transform]) => svg("path", { d, transform })),
  );
}

/** The game's name on an impact, over a line on what it is about. */
export function logo(): HTMLElement {
  const stops = [
    [0, "#fffbe0"],
    [0.47, "#ffd21f"],
    [0.48, "#ffb514"],
    [1, "#ff7a1a"],
  ] as const;
  const gold = svg(
    "linearGradient",
    { id: "brawl-gold", x2: 0, y2: 1 },
    ...stops.map(([offset, colour]) => svg("stop", { offset, "stop-color": colour })),
  );
  const picture = svg(
    "svg",
    { viewBox: "-95 -95 654 290", "fill-rule": "evenodd", "stroke-linejoin": "round", "aria-hidden": "true" },
    gold,
    svg(
      "g",
      { transform: "rotate(-4 232 50)" },
      impact(1, "#f5333f", 7),
      impact(0.8, "#ff7a1a", 0),
      word("#fff", "#fff", 30, 10),
      word("#fff", "#fff", 30),
      word(INK, INK, 20, 10),
      word(INK, INK, 20),
      word("#b3360f", "none", 0, 6),
      word("url(#brawl-gold)", "#fff6c8", 1.5),
    ),
  );
  return element("span", "brawl-logo", picture, element("span", "", "Wear them down. Knock them off."));
}
