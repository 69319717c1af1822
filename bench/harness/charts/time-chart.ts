import { mean, trend } from "../statistics.ts";
import { figure } from "../table.ts";
import { colourOf, element, gridLine, label, picture, rounded, TOP, ticksTo, WIDTH } from "./drawing.ts";

export interface Panel {
  /** With its unit. */
  readonly title: string;
  /** The samples of each series. */
  readonly lines: readonly (readonly number[])[];
}

export interface TimeChart {
  readonly title: string;
  readonly series: readonly string[];
  readonly stepSeconds: number;
  /** They are set two to a row. */
  readonly panels: readonly Panel[];
}

const CELL = { width: WIDTH / 2, height: 190 };
const PLOT = { left: 44, top: 24, width: CELL.width - 66, height: 124 };
/** A line is drawn through the means of runs of samples, which keeps the file small. Its trend is of them all. */
const MOST_POINTS = 90;

function draw({ title, lines }: Panel, stepSeconds: number): string[] {
  const { left, top, width, height } = PLOT;
  const count = Math.max(...lines.map(({ length }) => length));
  const run = Math.ceil(count / MOST_POINTS);
  const thinned = lines.map((line) =>
    Array.from({ length: Math.floor(line.length / run) }, (_, at) =>
      mean(line.slice(at * run, (at + 1) * run)),
    ),
  );
  const seconds = count * stepSeconds;
  const levels = ticksTo(Math.max(...thinned.flat()), 4);
  const xOf = (second: number): number => rounded(left + (width * second) / seconds);
  const yOf = (value: number): number => rounded(top + height * (1 - value / (levels.at(-1) ?? 1)));
  return [
    label(left, 8, title, "start", true),
    ...levels.flatMap((level) => [
      gridLine(left, yOf(level), left + width, yOf(level), level === 0),
      label(left - 6, yOf(level), figure(level), "end"),
    ]),
    ...ticksTo(seconds, 6)
      .filter((second) => second <= seconds + 1e-6)
      .map((second) => label(xOf(second), top + height + 12, `${figure(second)} s`, "middle")),
    ...thinned.map((means, series) => {
      const points = means
        .map((value, at) => `${xOf((at + 0.5) * run * stepSeconds)},${yOf(value)}`)
        .join(" ");
      return element("polyline", { points, fill: "none", stroke: colourOf(series), "stroke-opacity": 0.6 });
    }),
    ...lines.map((line, series) => {
      const { start, slope } = trend(line, stepSeconds);
      const ends = { x1: xOf(0), y1: yOf(start), x2: xOf(seconds), y2: yOf(start + slope * seconds) };
      return element("line", {
        ...ends,
        stroke: colourOf(series),
        "stroke-width": 2,
        "stroke-dasharray": "6 4",
      });
    }),
  ];
}

/** Samples over time, each series with its trend as a dashed line. */
export function timeChart({ title, series, stepSeconds, panels }: TimeChart): string {
  const cells = panels.map((panel, index) => {
    const transform = `translate(${(index % 2) * CELL.width} ${TOP + (index >> 1) * CELL.height})`;
    return element("g", { transform }, draw(panel, stepSeconds).join("\n"));
  });
  return picture(title, series, TOP + Math.ceil(panels.length / 2) * CELL.height - 16, cells);
}
