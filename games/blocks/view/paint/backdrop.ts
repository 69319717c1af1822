import type { Quality } from "trifulca/client";
import { WHITE } from "../palette.ts";
import type { Pen } from "./pen.ts";
import type { Outlook } from "./sky.ts";

/** What a backdrop is made of. */
export interface Layers {
  /** Paints every pixel, in CSS pixels. */
  sky(pen: Pen): void;
  /** Darkens a white canvas, which the sky is then multiplied by. It is in the world's units. */
  shadows(pen: Pen): void;
  /** Paints light over both, in the world's units. */
  glow(pen: Pen): void;
}

/** How many pixels the backdrop has, whatever the screen's size. */
const PIXELS = { basic: 320 * 180, full: 640 * 360 };

function newPen(): Pen {
  const pen = document.createElement("canvas").getContext("2d", { alpha: false });
  if (!pen) throw new Error("This browser gives no 2D canvas");
  return pen;
}

/** Runs `paint` on the top left part of a canvas, which grows as needed and never shrinks. */
function paintPart(pen: Pen, width: number, height: number, paint: () => void): void {
  const { canvas } = pen;
  if (canvas.width < width || canvas.height < height)
    Object.assign(canvas, { width: Math.max(width, canvas.width), height: Math.max(height, canvas.height) });
  pen.save();
  pen.beginPath();
  pen.rect(0, 0, width, height);
  pen.clip();
  paint();
  pen.restore();
}

/** All that is behind the level. It is painted small and enlarged, which makes it both soft and cheap. */
export class Backdrop {
  private readonly sky = newPen();
  private readonly shadows = newPen();
  private readonly doubled = newPen();

  /** `pen` is in the world's units. */
  paint(pen: Pen, outlook: Outlook, quality: Quality, layers: Layers): void {
    const { sky, shadows, doubled } = this;
    const { width, height, camera, pixels } = outlook;
    const { scale } = camera;
    const detail = Math.min(1, Math.sqrt(PIXELS[quality] / (width * height)));
    // All regions share one grid of pixels, so that their backdrops agree as they merge.
    const [left, top] = [Math.floor(pixels.left * detail) - 2, Math.floor(pixels.top * detail) - 2];
    const [wide, high] = [
      Math.ceil(pixels.right * detail) + 2 - left,
      Math.ceil(pixels.bottom * detail) + 2 - top,
    ];
    const screen = new DOMMatrix([detail, 0, 0, detail, -left, -top]);
    const world = screen
      .translate(width / 2, height / 2)
      .scale(scale, -scale)
      .translate(-camera.x, -camera.y);

    paintPart(shadows, wide, high, () => {
      shadows.fillStyle = WHITE;
      shadows.fillRect(0, 0, wide, high);
      shadows.setTransform(world);
      layers.shadows(shadows);
    });
    paintPart(sky, wide, high, () => {
      sky.setTransform(screen);
      layers.sky(sky);
      sky.resetTransform();
      sky.globalCompositeOperation = "multiply";
      sky.drawImage(shadows.canvas, 0, 0);
      sky.globalCompositeOperation = "source-over";
      sky.setTransform(world);
      layers.glow(sky);
    });

    pen.save();
    pen.setTransform(pen.getTransform().multiply(world.inverse()));
    if (quality === "full") pen.drawImage(sky.canvas, 0, 0);
    else {
      // Without a GPU, smoothing costs four times as much a pixel as repeating, so it goes only part of the way.
      paintPart(doubled, 2 * wide, 2 * high, () =>
        doubled.drawImage(sky.canvas, 0, 0, 2 * sky.canvas.width, 2 * sky.canvas.height),
      );
      pen.imageSmoothingEnabled = false;
      pen.scale(0.5, 0.5);
      pen.drawImage(doubled.canvas, 0, 0);
    }
    pen.restore();
  }
}
