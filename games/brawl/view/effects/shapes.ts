/**
 * The shapes that sprites take, in one row of a texture. They point along +x.
 * Red is coverage, green turns the sprite's colour white, and blue shades it.
 */
import type { Texture } from "three";
import { type Brush, disc, graded, paint } from "../painting.ts";

export const SHAPES = [
  "glow",
  "puff",
  "spark",
  "ring",
  "star",
  "crescent",
  "beam",
  "chip",
  "rock",
  "flame",
  "bolt",
  "drop",
  "bubble",
  "twinkle",
  "disc",
] as const;
export type Shape = (typeof SHAPES)[number];

const CELL_PIXELS = 192;
const TINTED = "#f00";
const WHITE = "#ff0";
const CLEAR = "#000";

function polygon(
  brush: Brush,
  style: Brush["fillStyle"],
  points: readonly (readonly [number, number])[],
): void {
  brush.fillStyle = style;
  brush.beginPath();
  for (const [x, y] of points) brush.lineTo(x, y);
  brush.fill();
}

function starPoints(size: number): [number, number][] {
  return [1, 0.3, 0.62, 0.28, 0.9, 0.3, 0.55, 0.26, 1, 0.3, 0.66, 0.28, 0.85, 0.3, 0.58, 0.27].map(
    (reach, index, all) => {
      const radians = (index / all.length) * 2 * Math.PI;
      return [Math.cos(radians) * reach * size, Math.sin(radians) * reach * size];
    },
  );
}

function crescent(brush: Brush, style: Brush["fillStyle"], outer: number, inner: number): void {
  brush.fillStyle = style;
  brush.beginPath();
  brush.ellipse(-0.6, 0, outer, 1, 0, -Math.PI / 2, Math.PI / 2);
  brush.ellipse(-0.6, 0, inner, 1, 0, Math.PI / 2, -Math.PI / 2, true);
  brush.fill();
}

function pairs(...numbers: number[]): [number, number][] {
  return numbers.flatMap((x, index): [number, number][] => (index % 2 ? [] : [[x, numbers[index + 1] ?? 0]]));
}

/** A teardrop whose point is toward `side`. */
function tear(brush: Brush, style: Brush["fillStyle"], size: number, side: number): void {
  brush.fillStyle = style;
  brush.beginPath();
  const toward = side > 0 ? 0 : Math.PI;
  brush.arc(-0.35 * side, 0, 0.62 * size, toward + 1.1, toward - 1.1);
  brush.lineTo(side * (1.35 * size - 0.35), 0);
  brush.fill();
}

/** Each paints within −1 to 1. */
const PAINTERS: Readonly<Record<Shape, (brush: Brush) => void>> = {
  glow(brush) {
    const fade = brush.createRadialGradient(0, 0, 0, 0, 0, 1);
    brush.fillStyle = graded(fade, [0, WHITE], [0.25, "#b50"], [0.6, "#300"], [1, CLEAR]);
    disc(brush, 0, 0, 1);
  },
  puff(brush) {
    const lobes = [
      [0.1, -0.38, 0.52],
      [-0.45, -0.05, 0.48],
      [0.5, 0.1, 0.46],
      [-0.05, 0.35, 0.55],
    ] as const;
    brush.fillStyle = graded(brush.createLinearGradient(0, -0.5, 0.2, 0.9), [0, TINTED], [1, "#f0a"]);
    for (const [x, y, radius] of lobes) disc(brush, x, y, radius);
  },
  spark(brush) {
    const dart = (size: number): [number, number][] => [
      [-size, 0],
      [0.45 * size, -size],
      [size, 0],
      [0.45 * size, size],
    ];
    polygon(brush, TINTED, dart(1));
    polygon(brush, WHITE, dart(0.55));
  },
  ring(brush) {
    const band = brush.createRadialGradient(0, 0, 0, 0, 0, 1);
    brush.fillStyle = graded(band, [0.8, CLEAR], [0.89, "#700"], [0.92, "#f60"], [0.97, WHITE], [1, "#0f0"]);
    disc(brush, 0, 0, 1);
  },
  star(brush) {
    polygon(brush, TINTED, starPoints(1));
    polygon(brush, WHITE, starPoints(0.58));
  },
  crescent(brush) {
    crescent(brush, graded(brush.createLinearGradient(-0.6, 0, 0.9, 0), [0, "#200"], [1, TINTED]), 1.6, 0.85);
    crescent(brush, graded(brush.createLinearGradient(-0.6, 0, 0.6, 0), [0, "#4f0"], [1, WHITE]), 1.54, 1.3);
  },
  beam(brush) {
    const flame = (size: number): [number, number][] => [
      [-1, 0],
      [-0.7, -size],
      [2 * size - 1, 0],
      [-0.7, size],
    ];
    polygon(brush, TINTED, flame(1));
    polygon(brush, "#f50", flame(0.6));
    polygon(brush, WHITE, flame(0.38));
  },
  chip(brush) {
    brush.fillStyle = TINTED;
    brush.fillRect(-0.9, -0.9, 1.8, 1.8);
  },
  rock(brush) {
    polygon(brush, TINTED, pairs(-0.9, -0.3, -0.3, -0.9, 0.6, -0.7, 0.95, 0.1, 0.3, 0.9, -0.7, 0.6));
    polygon(brush, "#f0f", pairs(0, 0, 0.95, 0.1, 0.3, 0.9, -0.7, 0.6));
    polygon(brush, "#f20", pairs(0, 0, -0.9, -0.3, -0.3, -0.9));
  },
  flame(brush) {
    tear(brush, TINTED, 1, 1);
    tear(brush, "#f50", 0.6, 1);
  },
  bolt(brush) {
    for (const [style, width] of [
      [TINTED, 0.2],
      [WHITE, 0.08],
    ] as const) {
      brush.strokeStyle = style;
      brush.lineWidth = width;
      brush.beginPath();
      for (const [x, y] of pairs(-0.9, 0, -0.5, -0.45, -0.25, 0.35, 0.15, -0.55, 0.4, 0.4, 0.9, -0.1))
        brush.lineTo(x, y);
      brush.stroke();
    }
  },
  drop(brush) {
    tear(brush, "#f20", 1, -1);
    brush.fillStyle = WHITE;
    disc(brush, 0.45, -0.2, 0.17);
  },
  bubble(brush) {
    const wall = brush.createRadialGradient(0, 0, 0, 0, 0, 1);
    brush.fillStyle = graded(wall, [0, "#400"], [0.6, "#600"], [0.88, "#b10"], [0.95, "#f50"], [1, "#fc0"]);
    disc(brush, 0, 0, 1);
    brush.fillStyle = "#cf0";
    brush.beginPath();
    brush.ellipse(-0.42, -0.56, 0.26, 0.11, -0.65, 0, 2 * Math.PI);
    brush.fill();
  },
  twinkle(brush) {
    const cross = (size: number): [number, number][] =>
      pairs(1, 0, 0.16, 0.16, 0, 1, -0.16, 0.16, -1, 0, -0.16, -0.16, 0, -1, 0.16, -0.16).map(([x, y]) => [
        x * size,
        y * size,
      ]);
    polygon(brush, TINTED, cross(1));
    polygon(brush, WHITE, cross(0.6));
  },
  disc(brush) {
    brush.fillStyle = graded(
      brush.createRadialGradient(0, 0, 0, 0, 0, 1),
      [0.3, WHITE],
      [0.85, "#f20"],
      [1, TINTED],
    );
    disc(brush, 0, 0, 1);
  },
};

export function paintShapes(): Texture {
  return paint(CELL_PIXELS * SHAPES.length, CELL_PIXELS, (brush) => {
    brush.fillRect(0, 0, brush.canvas.width, CELL_PIXELS);
    // The margin keeps a shape out of its neighbours' mipmaps.
    const scale = CELL_PIXELS * 0.47;
    for (const [index, shape] of SHAPES.entries()) {
      brush.setTransform(scale, 0, 0, scale, (index + 0.5) * CELL_PIXELS, CELL_PIXELS / 2);
      PAINTERS[shape](brush);
    }
  });
}
