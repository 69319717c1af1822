/** The blocks, their names, and the balls that they throw. */
import type { CanvasRegion } from "trifulca/client";
import { FONT, IT, mix, type Palette, WHITE, withOpacity } from "../palette.ts";
import type { Figure, Missile } from "../picture.ts";
import { fillBox, fillDisc, fillGlow, fillPolygon, fillShadedText, type Pen, strokeBox } from "./pen.ts";

const EDGE = 0.08;
const LONGEST_NAME_PIXELS = 100;

export function paintFigure(pen: Pen, figure: Figure, palette: Palette, seconds: number): void {
  const { x, y, width, height, colour, lean } = figure;
  pen.save();
  pen.globalAlpha = figure.opacity;
  pen.transform(1, 0, lean / height, 1, x, y - height / 2);
  const body = { x: 0, y: height / 2, width, height };
  pen.fillStyle = colour;
  fillBox(pen, body);
  pen.fillStyle = mix(colour, palette.ground, 0.25);
  pen.fillRect(width / 2 - EDGE, 0, EDGE, height);
  pen.fillRect(-width / 2, 0, width, EDGE);
  pen.fillStyle = mix(colour, palette.light, 0.55);
  pen.fillRect(-width / 2, height - EDGE, width, EDGE);
  pen.fillRect(-width / 2, 0, EDGE * 0.7, height);
  if (figure.isIt) {
    for (const age of [(seconds * 1.2) % 1, (seconds * 1.2 + 0.5) % 1]) {
      pen.strokeStyle = withOpacity(mix(IT, WHITE, 0.25), 1 - age);
      strokeBox(pen, { ...body, width: width + 0.2 + age, height: height + 0.2 + age }, 0.09);
    }
  } else if (figure.isSafe) {
    pen.strokeStyle = withOpacity(WHITE, 0.8);
    strokeBox(pen, { ...body, width: width + 0.36, height: height + 0.36 }, 0.05);
  }
  pen.restore();
}

export function glowFigure(pen: Pen, figure: Figure): void {
  if (figure.isIt) fillGlow(pen, figure, 3.4, IT, 0.9 * figure.opacity);
  else if (figure.isLocal) fillGlow(pen, figure, 1.9, figure.colour, 0.35);
}

/** Writes a name in CSS pixels, centred over the pen's origin. */
export function writeName(pen: Pen, name: string, y: number, ground: string): void {
  Object.assign(pen, { font: `600 13px ${FONT}`, textAlign: "center", textBaseline: "alphabetic" });
  fillShadedText(pen, name, y, ground, LONGEST_NAME_PIXELS);
}

/** It and the local players come first, and a name that would lie over an earlier one or over a block is left out. */
export function paintNames(
  pen: Pen,
  region: CanvasRegion,
  figures: readonly Figure[],
  palette: Palette,
): void {
  const rank = ({ isIt, isLocal }: Figure): number => (isIt ? 0 : isLocal ? 1 : 2);
  const named: Figure[] = [];
  for (const figure of figures.toSorted((a, b) => rank(a) - rank(b) || a.seat - b.seat)) {
    const { x, y, height, isIt, isLocal, name } = figure;
    const isCrowded = named.some(
      (other) => Math.abs(other.x - x) * region.scale < 84 && Math.abs(other.y - y) * region.scale < 18,
    );
    const isCovered = figures.some(
      (other) => Math.abs(other.x - x) < 0.9 && other.y - y > 0.5 && other.y - y < 1.4,
    );
    if (name === "" || isCrowded || (isCovered && !isIt)) continue;
    named.push(figure);
    region.upright({ x, y: y + height / 2 }, () => {
      pen.globalAlpha = figure.opacity * (isLocal || isIt ? 1 : 0.8);
      pen.fillStyle = WHITE;
      if (isLocal) fillPolygon(pen, [0, -6], [6, -13], [-6, -13]);
      const y = isLocal ? -18 : -9;
      writeName(pen, name, y, palette.ground);
      if (!isIt) return;
      pen.fillStyle = IT;
      pen.fillRect(-14, y - 32, 28, 18);
      writeName(pen, "IT", y - 18, IT);
    });
  }
}

export function paintBall(pen: Pen, ball: Missile): void {
  const { trail, width, colour, opacity } = ball;
  pen.save();
  Object.assign(pen, { strokeStyle: mix(colour, WHITE, 0.3), lineCap: "round" });
  for (const [index, to] of trail.entries()) {
    const from = trail[index - 1];
    if (!from) continue;
    const share = index / trail.length;
    Object.assign(pen, { globalAlpha: opacity * share * 0.6, lineWidth: width * share });
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
    pen.stroke();
  }
  Object.assign(pen, { globalAlpha: opacity, fillStyle: colour });
  fillDisc(pen, ball, width / 2 + 0.04);
  pen.fillStyle = WHITE;
  fillDisc(pen, ball, width * 0.34);
  pen.restore();
}
