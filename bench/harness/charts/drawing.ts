/** The parts that every chart is made of. They have no background, and their mid tones read on white and on black. */

export const WIDTH = 720;
/** Where a chart's own marks may begin, below its title and legend. */
export const TOP = 64;
const INK = "#77808b";
const COLOURS = ["#2f81f7", "#e0823d", "#2da44e", "#b36ae2"];
const LETTER_WIDTH = 6.8;

export const colourOf = (series: number): string => COLOURS[series % COLOURS.length] ?? INK;
export const rounded = (value: number): number => Math.round(value * 10) / 10;
export const widthOf = (text: string): number => text.length * LETTER_WIDTH;

export function element(
  name: string,
  attributes: Readonly<Record<string, string | number>>,
  inside = "",
): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? rounded(value) : value}"`,
  );
  return `<${name}${pairs.join("")}${inside ? `>${inside}</${name}>` : "/>"}`;
}

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** `y` is the middle of the letters. */
export function label(
  x: number,
  y: number,
  text: string,
  anchor: "start" | "middle" | "end" = "start",
  bold = false,
): string {
  const style = { ...(anchor !== "start" && { "text-anchor": anchor }), ...(bold && { "font-weight": 600 }) };
  return element("text", { x, y: y + 4, ...style }, escaped(text));
}

export function gridLine(x1: number, y1: number, x2: number, y2: number, isAxis: boolean): string {
  return element("line", { x1, y1, x2, y2, stroke: INK, "stroke-opacity": isAxis ? 0.8 : 0.2 });
}

/** Round numbers from 0 to `most` or just past it, in at most `steps` steps. */
export function ticksTo(most: number, steps = 5): number[] {
  const least = (most || 1) / steps;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 2.5, 3, 5].find((factor) => factor * power >= least) ?? 10);
  return Array.from({ length: Math.ceil((most || 1) / step - 1e-9) + 1 }, (_, index) => index * step);
}

export function picture(
  title: string,
  legend: readonly string[],
  height: number,
  marks: readonly string[],
): string {
  let x = 0;
  const keys = legend.flatMap((name, series) => {
    const key = [
      element("rect", { x, y: 32, width: 12, height: 12, rx: 2, fill: colourOf(series) }),
      label(x + 18, 38, name),
    ];
    x += widthOf(name) + 36;
    return key;
  });
  const heading = element("text", { y: 16, "font-size": 15, "font-weight": 600 }, escaped(title));
  const frame = {
    xmlns: "http://www.w3.org/2000/svg",
    width: WIDTH,
    height,
    viewBox: `0 0 ${WIDTH} ${height}`,
    role: "img",
  };
  const type = { fill: INK, "font-family": "system-ui, sans-serif", "font-size": 12 };
  const parts = [element("title", {}, escaped(title)), heading, ...keys, ...marks];
  return `${element("svg", { ...frame, ...type }, `\n${parts.join("\n")}\n`)}\n`;
}
