import { figure } from "../table.ts";
import { colourOf, element, gridLine, label, picture, TOP, ticksTo, WIDTH, widthOf } from "./drawing.ts";

export interface Bar {
  readonly value: number;
  /** Written at its end, in place of the value. */
  readonly note?: string;
}

export interface BarChart {
  readonly title: string;
  /** Of the axis. */
  readonly unit: string;
  readonly series: readonly string[];
  /** Each has a bar, or a gap, for each series. */
  readonly groups: readonly { readonly name: string; readonly bars: readonly (Bar | undefined)[] }[];
}

const BAR = 16;
const GAP = 14;

export function barChart({ title, unit, series, groups }: BarChart): string {
  const noteOf = ({ value, note }: Bar): string => note ?? figure(value);
  const all = groups.flatMap(({ bars }) => bars.flatMap((bar) => bar ?? []));
  const left = Math.max(...groups.map(({ name }) => widthOf(name))) + 14;
  const right = WIDTH - Math.max(...all.map((bar) => widthOf(noteOf(bar)))) - 12;
  const ticks = ticksTo(Math.max(...all.map(({ value }) => value)));
  const xOf = (value: number): number => left + ((right - left) * Math.max(0, value)) / (ticks.at(-1) ?? 1);
  const pitch = series.length * BAR + GAP;
  const bottom = TOP + groups.length * pitch;

  const axis = ticks.flatMap((tick) => [
    gridLine(xOf(tick), TOP, xOf(tick), bottom, tick === 0),
    label(xOf(tick), bottom + 12, figure(tick), "middle"),
  ]);
  const rows = groups.flatMap(({ name, bars }, group) => [
    label(left - 10, TOP + (group + 0.5) * pitch, name, "end"),
    ...bars.flatMap((bar, index) => {
      if (!bar) return [];
      const y = TOP + group * pitch + GAP / 2 + index * BAR;
      const box = { x: left, y: y + 1, width: xOf(bar.value) - left, height: BAR - 2, rx: 2 };
      return [
        element("rect", { ...box, fill: colourOf(index) }),
        label(xOf(bar.value) + 6, y + BAR / 2, noteOf(bar)),
      ];
    }),
  ]);
  return picture(title, series, bottom + 44, [
    ...axis,
    ...rows,
    label((left + right) / 2, bottom + 32, unit, "middle"),
  ]);
}
