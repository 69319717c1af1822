import type { TiledText } from "../../assets/tiled/model.ts";
import type { Context } from "./sprites.ts";

interface Line {
  readonly words: string;
  /** Whether it was broken for want of room. Only such a line is justified. */
  readonly isFull: boolean;
}

function linesOf(context: Context, { text, wrap }: TiledText, width: number): Line[] {
  return text.split(/\r\n?|\n/).flatMap((paragraph) => {
    const lines: Line[] = [];
    let line = "";
    for (const word of wrap ? paragraph.split(/(?<=[ -])(?! )/) : [paragraph]) {
      if (line && context.measureText((line + word).trimEnd()).width > width) {
        lines.push({ words: line.trimEnd(), isFull: true });
        line = "";
      }
      line += word;
    }
    return [...lines, { words: line, isFull: false }];
  });
}

/** Draws a text object in a box at the origin. A font that the player's machine lacks gives way to sans-serif. */
export function drawText(context: Context, text: TiledText, width: number, height: number): void {
  const { pixelSize, fontFamily } = text;
  const family = /^(serif|sans-serif|monospace)$/.test(fontFamily) ? fontFamily : JSON.stringify(fontFamily);
  context.font = `${text.italic ? "italic " : ""}${text.bold ? "bold " : ""}${pixelSize}px ${family}, sans-serif`;
  context.fontKerning = text.kerning ? "normal" : "none";
  context.fillStyle = text.colour;
  context.textAlign = "left";
  context.textBaseline = "alphabetic";
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = context.measureText("");
  const lines = linesOf(context, text, width);
  const spare = height - lines.length * (ascent + descent);
  let baseline = ascent + spare * { top: 0, center: 0.5, bottom: 1 }[text.verticalAlign];
  for (const { words, isFull } of lines) {
    const parts = isFull && text.align === "justify" ? words.split(/(?<= )/) : [words];
    const room = width - context.measureText(words).width;
    const start = room * { left: 0, justify: 0, center: 0.5, right: 1 }[text.align];
    let x = start;
    for (const [index, part] of parts.entries()) {
      if (index > 0) x += room / (parts.length - 1);
      context.fillText(part, x, baseline);
      x += context.measureText(part).width;
    }
    const thickness = Math.max(1, pixelSize / 16);
    if (text.underline) context.fillRect(start, baseline + thickness, x - start, thickness);
    if (text.strikeout) context.fillRect(start, baseline - ascent / 3, x - start, thickness);
    baseline += ascent + descent;
  }
}
