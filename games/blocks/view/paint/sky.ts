import type { CanvasRegion, Point, Sides } from "trifulca/client";
import { mix, type Palette, withOpacity } from "../palette.ts";
import type { Pen } from "./pen.ts";
import { scatter } from "./scatter.ts";

/** How the world lies on a screen, or on a thumbnail. Lengths are CSS pixels. */
export interface Outlook {
  readonly width: number;
  readonly height: number;
  /** The point of the world at the screen's middle, and pixels to a unit. */
  readonly camera: Point & { readonly scale: number };
  /** The part that is being painted. */
  readonly pixels: Sides;
}

/** Rows of towers from far to near: how fast each goes by, a tower's width in units, and how high and dark it is. */
const ROWS = [
  { pace: 0.08, wide: 1.5, high: 0.56, dark: 0.16 },
  { pace: 0.18, wide: 2.3, high: 0.42, dark: 0.3 },
  { pace: 0.34, wide: 3.6, high: 0.29, dark: 0.5 },
];
/** The light's glow: how strong it is at each share of its radius. */
// biome-ignore format: a plain list
const GLOW = [[0.1, 1], [0.35, 0.55], [0.65, 0.16], [1, 0]] as const;

/** The light hangs low beyond the top left of the screen, so shadows swing round as one walks past what casts them. */
export function lightOf({ width, height }: Outlook): Point {
  return { x: width * 0.5 - Math.max(width, height) * 0.7, y: -height * 0.14 };
}

function paintTowers(pen: Pen, outlook: Outlook, palette: Palette, rise: number): void {
  const { width, height, camera, pixels } = outlook;
  for (const [row, { pace, wide, high, dark }] of ROWS.entries()) {
    const step = wide * camera.scale;
    const origin = width / 2 - camera.x * pace * camera.scale;
    // However high one climbs, the towers sink by less than a third of the screen.
    const foot = height * (0.9 + 0.3 * Math.tanh((rise * pace * camera.scale) / (0.3 * height)));
    // Each row stands in mist, which sets it off from the next.
    const mist = pen.createLinearGradient(0, foot - height * high, 0, foot);
    const air = mix(palette.sky, palette.haze, 1 - high);
    mist.addColorStop(0, mix(air, palette.shade, dark));
    mist.addColorStop(1, mix(palette.haze, palette.shade, dark * 0.3));
    pen.fillStyle = mist;
    for (
      let index = Math.floor((pixels.left - origin) / step) - 2;
      origin + index * step < pixels.right;
      index++
    ) {
      const top = foot - height * high * (0.25 + 0.9 * scatter(index, row));
      pen.fillRect(origin + index * step, top, step * (0.55 + 0.7 * scatter(index, row + 7)), height - top);
    }
  }
}

/** Paints every pixel of the outlook's part. `rise` is how far the camera is above the level's middle, in units. */
export function paintSky(pen: Pen, outlook: Outlook, palette: Palette, rise: number): void {
  const { width, height } = outlook;
  const wash = pen.createLinearGradient(0, 0, 0, height * 0.85);
  wash.addColorStop(0, palette.sky);
  wash.addColorStop(1, mix(palette.haze, palette.sky, 0.15));
  pen.fillStyle = wash;
  pen.fillRect(0, 0, width, height);
  paintTowers(pen, outlook, palette, rise);
  const { x, y } = lightOf(outlook);
  const glow = pen.createRadialGradient(x, y, 0, x, y, Math.hypot(width, height));
  for (const [at, strength] of GLOW) glow.addColorStop(at, withOpacity(palette.light, strength));
  pen.save();
  pen.fillStyle = glow;
  // Laid on plainly, a warm light turns a blue sky grey.
  pen.globalCompositeOperation = "overlay";
  pen.fillRect(0, 0, width, height);
  pen.restore();
}

const MOTE_CELL = 4;
/** Motes hang behind the level, so they go by at this share of its pace. */
const MOTE_PACE = 0.6;

/** Specks that drift up through the light. `pen` is in the world's units. */
export function paintMotes(
  pen: Pen,
  { visible, view }: CanvasRegion,
  { light }: Palette,
  seconds: number,
): void {
  const shiftX = view.camera.x * (1 - MOTE_PACE) + seconds * 0.12;
  const shiftY = view.camera.y * (1 - MOTE_PACE) + seconds * 0.22;
  for (
    let column = Math.floor((visible.left - shiftX) / MOTE_CELL) - 1;
    column * MOTE_CELL + shiftX < visible.right;
    column++
  ) {
    for (
      let row = Math.floor((visible.bottom - shiftY) / MOTE_CELL) - 1;
      row * MOTE_CELL + shiftY < visible.top;
      row++
    ) {
      const chance = (salt: number): number => scatter(column * 4 + salt, row);
      const size = 0.05 + 0.13 * chance(0) ** 2;
      pen.fillStyle = withOpacity(light, 0.22 + 0.16 * Math.sin(seconds * 0.8 + chance(1) * 40));
      pen.fillRect(
        (column + chance(2)) * MOTE_CELL + shiftX,
        (row + chance(3)) * MOTE_CELL + shiftY,
        size,
        size,
      );
    }
  }
}
