import type { Quality } from "trifulca/client";
import { WHITE } from "../palette.ts";
import type { Pen } from "./pen.ts";
import { lightOf, type Outlook } from "./sky.ts";

/** What a backdrop is made of. */
export interface Layers {
  /** Paints every pixel, in CSS pixels. */
  sky(pen: Pen): void;
  /** Fills the shapes that cast shadows, in the world's units. The sky is multiplied by their colour. */
  cast(pen: Pen): void;
  /** How many units outside the outlook `cast` goes. */
  readonly reach: number;
  /** Paints light over the shadows, in the world's units. */
  glow(pen: Pen): void;
}

/** How many pixels the backdrop has, whatever the screen's size. Enlarging it is what makes it soft. */
const PIXELS = { basic: 320 * 180, full: 640 * 360 };
/** A shadow's length, as a share of its caster's distance from the light, over which it fades to a third. */
const FADE = 0.24;
/** The longest smear, in the same measure. All the smears together reach twice as far. */
const LONGEST_SMEAR = 0.36;

function newPen(): Pen {
  const pen = document.createElement("canvas").getContext("2d", { alpha: false });
  if (!pen) throw new Error("This browser gives no 2D canvas");
  return pen;
}

function grow({ canvas }: Pen, width: number, height: number): void {
  if (canvas.width < width || canvas.height < height)
    Object.assign(canvas, { width: Math.max(width, canvas.width), height: Math.max(height, canvas.height) });
}

/**
 * The sky with the shadows on it. Whatever casts one is drawn as a silhouette, which is then enlarged about the light
 * and laid over itself a few times, each half as far as the last. So the cost does not depend on what is in the level.
 */
export class Backdrop {
  private readonly sky = newPen();
  private readonly shadows = newPen();

  /** `pen` is in the world's units. */
  paint(pen: Pen, outlook: Outlook, quality: Quality, layers: Layers): void {
    const { sky, shadows } = this;
    const { width, height, camera, pixels } = outlook;
    const detail = Math.min(1, Math.sqrt(PIXELS[quality] / (width * height)));
    // All regions share one grid of pixels, so that their backdrops agree as they merge.
    const [left, top] = [Math.floor(pixels.left * detail) - 2, Math.floor(pixels.top * detail) - 2];
    const [wide, high] = [
      Math.ceil(pixels.right * detail) + 2 - left,
      Math.ceil(pixels.bottom * detail) + 2 - top,
    ];
    const margin = Math.ceil(Math.min(layers.reach * camera.scale, height / 2) * detail);
    const { scale } = camera;
    const world = new DOMMatrix([
      scale,
      0,
      0,
      -scale,
      width / 2 - camera.x * scale,
      height / 2 + camera.y * scale,
    ]);
    const { a, b, c, d, e, f } = world;
    grow(sky, wide, high);
    grow(shadows, wide + margin, high + margin);

    shadows.save();
    shadows.fillStyle = WHITE;
    shadows.fillRect(0, 0, shadows.canvas.width, shadows.canvas.height);
    shadows.beginPath();
    shadows.rect(0, 0, wide + margin, high + margin);
    shadows.clip();
    shadows.setTransform(detail, 0, 0, detail, margin - left, margin - top);
    shadows.transform(a, b, c, d, e, f);
    layers.cast(shadows);
    const light = lightOf(outlook);
    this.smear(
      light.x * detail + margin - left,
      light.y * detail + margin - top,
      Math.hypot(width, height) * detail,
    );
    shadows.restore();

    sky.save();
    sky.beginPath();
    sky.rect(0, 0, wide, high);
    sky.clip();
    sky.setTransform(detail, 0, 0, detail, -left, -top);
    layers.sky(sky);
    sky.globalCompositeOperation = "multiply";
    sky.drawImage(
      shadows.canvas,
      (left - margin) / detail,
      (top - margin) / detail,
      shadows.canvas.width / detail,
      shadows.canvas.height / detail,
    );
    sky.globalCompositeOperation = "source-over";
    sky.transform(a, b, c, d, e, f);
    layers.glow(sky);
    sky.restore();

    pen.save();
    pen.setTransform(pen.getTransform().multiply(world.inverse()));
    pen.drawImage(sky.canvas, 0, 0, wide, high, left / detail, top / detail, wide / detail, high / detail);
    pen.restore();
  }

  private smear(lightX: number, lightY: number, farthestPixels: number): void {
    const { shadows } = this;
    const passes = Math.max(1, Math.ceil(Math.log2((LONGEST_SMEAR * farthestPixels) / 2)));
    shadows.globalCompositeOperation = "darken";
    for (let pass = 0; pass < passes; pass++) {
      const length = LONGEST_SMEAR / 2 ** pass;
      shadows.globalAlpha = Math.exp(-length / FADE);
      shadows.setTransform(1 + length, 0, 0, 1 + length, -lightX * length, -lightY * length);
      shadows.drawImage(shadows.canvas, 0, 0);
    }
  }
}
