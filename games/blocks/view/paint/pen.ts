import type { Point } from "trifulca/client";
import type { Box } from "../../rules/level/level.ts";
import { WHITE, withOpacity } from "../palette.ts";

export type Pen = CanvasRenderingContext2D;

export const TURN = 2 * Math.PI;

export function fillBox(pen: Pen, { x, y, width, height }: Box): void {
  pen.fillRect(x - width / 2, y - height / 2, width, height);
}

/** Draws a line just inside a box. */
export function strokeBox(pen: Pen, { x, y, width, height }: Box, thickness: number): void {
  pen.lineWidth = thickness;
  pen.strokeRect(
    x - (width - thickness) / 2,
    y - (height - thickness) / 2,
    width - thickness,
    height - thickness,
  );
}

/** Adds a line through the points to the current path. */
export function trace(pen: Pen, points: readonly (readonly [number, number])[]): void {
  for (const [index, [x, y]] of points.entries()) pen[index ? "lineTo" : "moveTo"](x, y);
}

export function fillPolygon(pen: Pen, ...points: (readonly [number, number])[]): void {
  pen.beginPath();
  trace(pen, points);
  pen.fill();
}

export function fillDisc(pen: Pen, { x, y }: Point, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
}

/** White text at x = 0, with a dark shadow that lets it be read against a bright sky. */
export function fillShadedText(pen: Pen, text: string, y: number, shade: string, mostWidth?: number): void {
  pen.fillStyle = withOpacity(shade, 0.3);
  pen.fillText(text, -0.6, y - 0.4, mostWidth);
  pen.fillStyle = withOpacity(shade, 0.65);
  pen.fillText(text, 1.2, y + 1.2, mostWidth);
  pen.fillStyle = WHITE;
  pen.fillText(text, 0, y, mostWidth);
}

export function fillGlow(pen: Pen, { x, y }: Point, radius: number, colour: string, opacity: number): void {
  const glow = pen.createRadialGradient(x, y, 0, x, y, radius);
  glow.addColorStop(0, withOpacity(colour, opacity));
  glow.addColorStop(0.4, withOpacity(colour, opacity * 0.35));
  glow.addColorStop(1, withOpacity(colour, 0));
  pen.fillStyle = glow;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/** Light that rises from a box's foot and fades toward its top. */
export function fillShaft(pen: Pen, box: Box, colour: string, opacity: number): void {
  const shaft = pen.createLinearGradient(0, box.y - box.height / 2, 0, box.y + box.height / 2);
  shaft.addColorStop(0, withOpacity(colour, opacity));
  shaft.addColorStop(1, withOpacity(colour, 0));
  pen.fillStyle = shaft;
  fillBox(pen, box);
}
