import type { Point, Sides } from "trifulca/client";
import { mix, WHITE } from "../palette.ts";
import type { Corners } from "../stage.ts";
import { fillPolygon, type Pen } from "./pen.ts";

/** A convex shape that stands in the light. Its corners run anticlockwise. */
export interface Caster {
  readonly points: Corners;
  readonly opacity: number;
}

/** A shadow's length, as a share of its caster's distance from the light. */
const LENGTH = 0.62;
/** How dark a shadow is at each share of its length. */
// biome-ignore format: a plain list
const FALL_OFF = [[0, 1], [0.2, 0.58], [0.5, 0.22], [1, 0]] as const;
/** A shadow is drawn several times, each wider by an angle in radians and fainter, which softens it with distance. */
// biome-ignore format: a plain list
const FRINGES = {
  basic: [[0, 1], [0.035, 0.45]],
  full: [[0, 1], [0.014, 0.72], [0.028, 0.45], [0.045, 0.2]],
} as const;
/** Neighbouring sides' shadows overlap by this many units, or a seam would show between them. */
const OVERLAP = 0.04;

/**
 * Darkens a white canvas with the shadow of each side that faces away from the light. Where shadows cross, the darker
 * counts, as there is one light. All is in the world's units.
 */
export function paintShadows(
  pen: Pen,
  casters: readonly Caster[],
  {
    light,
    visible,
    colour,
    quality,
  }: { light: Point; visible: Sides; colour: string; quality: keyof typeof FRINGES },
): void {
  const far = (x: number, y: number, splay: number): [number, number] => {
    const [rayX, rayY] = [(x - light.x) * LENGTH, (y - light.y) * LENGTH];
    return [x + rayX - rayY * splay, y + rayY + rayX * splay];
  };
  const tones = FALL_OFF.map(([at, dark]) => [at, mix(WHITE, colour, dark)] as const);
  const fringes = FRINGES[quality].map(([splay, strength]) => ({
    splay,
    tones: strength === 1 ? tones : tones.map(([at, tone]) => [at, mix(WHITE, tone, strength)] as const),
  }));
  pen.globalCompositeOperation = "darken";
  for (const { points, opacity } of casters) {
    pen.globalAlpha = opacity;
    for (const [index, [toX, toY]] of points.entries()) {
      const [fromX, fromY] = points.at(index - 1) ?? [toX, toY];
      const length = Math.hypot(toX - fromX, toY - fromY);
      const [alongX, alongY] = [(toX - fromX) / length, (toY - fromY) / length];
      // How far the shadow reaches out from the side, square to it.
      const depth = ((fromX - light.x) * alongY - (fromY - light.y) * alongX) * LENGTH;
      const [farFrom, farTo] = [far(fromX, fromY, 0), far(toX, toY, 0)];
      const isSeen =
        Math.max(fromX, toX, farFrom[0], farTo[0]) > visible.left &&
        Math.min(fromX, toX, farFrom[0], farTo[0]) < visible.right &&
        Math.max(fromY, toY, farFrom[1], farTo[1]) > visible.bottom &&
        Math.min(fromY, toY, farFrom[1], farTo[1]) < visible.top;
      if (!(depth > 0 && isSeen)) continue;
      // It starts a little inside its caster, so that no light shows between them.
      const [inX, inY] = [-alongY * 2 * OVERLAP, alongX * 2 * OVERLAP];
      const [startX, startY] = [fromX - alongX * OVERLAP, fromY - alongY * OVERLAP];
      const [endX, endY] = [toX + alongX * OVERLAP, toY + alongY * OVERLAP];
      for (const fringe of fringes) {
        const fade = pen.createLinearGradient(fromX, fromY, fromX + alongY * depth, fromY - alongX * depth);
        for (const [at, tone] of fringe.tones) fade.addColorStop(at, tone);
        pen.fillStyle = fade;
        const outer = [
          [startX, startY],
          far(startX, startY, -fringe.splay),
          far(endX, endY, fringe.splay),
          [endX, endY],
        ] as const;
        fillPolygon(pen, ...outer, [toX + inX, toY + inY], [fromX + inX, fromY + inY]);
      }
    }
  }
}
