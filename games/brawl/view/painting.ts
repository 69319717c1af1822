import { CanvasTexture } from "three";

export type Brush = CanvasRenderingContext2D;

/** A texture drawn at load time, which costs no download. */
export function paint(width: number, height: number, draw: (brush: Brush) => void): CanvasTexture {
  const canvas = document.createElement("canvas");
  canvas.width = width;
  canvas.height = height;
  // This keeps the canvas off the GPU, where a software renderer takes seconds over it.
  const brush = canvas.getContext("2d", { willReadFrequently: true });
  if (!brush) throw new Error("Brawl needs a 2D canvas, which this browser does not offer.");
  draw(brush);
  return new CanvasTexture(canvas);
}

/** Adds colour stops, each an offset from 0 to 1 and a CSS colour. */
export function graded(gradient: CanvasGradient, ...stops: (readonly [number, string])[]): CanvasGradient {
  for (const [offset, colour] of stops) gradient.addColorStop(offset, colour);
  return gradient;
}

export function disc(brush: Brush, x: number, y: number, radius: number): void {
  brush.beginPath();
  brush.arc(x, y, radius, 0, 2 * Math.PI);
  brush.fill();
}
