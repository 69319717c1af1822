import type { Point, Scene } from "trifulca/client";
import type { input } from "../rules/input.ts";
import type { Box, Content } from "../rules/level/level.ts";
import { SIGHT } from "../rules/lives.ts";

export type BlocksScene = Scene<typeof input, Content>;

const FADE_UNITS = 3;

/** How plainly to show something, so that it has faded by where the host stops telling of it. `eyes` are the local blocks. */
export function opacityOf(eyes: readonly Point[], { x, y }: Point, radius = 0): number {
  if (eyes.length === 0) return 1;
  const away = Math.min(...eyes.map((eye) => Math.hypot(eye.x - x, eye.y - y))) - radius;
  return Math.max(0, Math.min(1, (SIGHT - 1 - away) / FADE_UNITS));
}

export const radiusOf = ({ width, height }: Pick<Box, "width" | "height">): number =>
  Math.hypot(width, height) / 2;
