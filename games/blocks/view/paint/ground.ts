import type { CanvasRegion } from "trifulca/client";
import { FONT, mix, withOpacity } from "../palette.ts";
import type { Slab, Stage } from "../stage.ts";
import { fillShadedText, type Pen, trace } from "./pen.ts";

const RIM = 0.06;
const CAPTION_UNITS = 0.48;

function fillSlabs(pen: Pen, slabs: readonly Slab[]): void {
  pen.beginPath();
  for (const { points } of slabs) {
    trace(pen, points);
    pen.closePath();
  }
  pen.fill();
}

/** What lies beyond a level's sides, where nobody can go, is solid ground. So is what lies under a map's art. */
export function paintSurround(pen: Pen, { visible }: CanvasRegion, { bounds, art, palette }: Stage): void {
  pen.fillStyle = palette.ground;
  const [left, right, bottom] = [visible.left - 1, visible.right + 1, visible.bottom - 1];
  const height = visible.top + 1 - bottom;
  if (left < bounds.left) pen.fillRect(left, bottom, bounds.left - left + 0.02, height);
  if (right > bounds.right) pen.fillRect(bounds.right - 0.02, bottom, right - bounds.right, height);
  if (art && bottom < bounds.bottom) pen.fillRect(left, bottom, right - left, bounds.bottom - bottom);
}

export function paintGround(pen: Pen, stage: Stage, slabs: readonly Slab[]): void {
  const { ground, rim } = stage.palette;
  const plain = slabs.filter(({ isPainted }) => !isPainted);
  // The same shape, moved toward the light, shows only along the edges that face it.
  pen.save();
  pen.translate(-RIM / 2, RIM);
  pen.fillStyle = rim;
  fillSlabs(pen, plain);
  pen.restore();
  pen.fillStyle = ground;
  fillSlabs(pen, plain);
}

export function paintOutlines(pen: Pen, { outlines, palette }: Stage): void {
  pen.fillStyle = withOpacity(palette.shade, 0.2);
  pen.strokeStyle = withOpacity(mix(palette.light, palette.haze, 0.3), 0.35);
  pen.lineWidth = 0.05;
  for (const { points, isClosed } of outlines) {
    pen.beginPath();
    trace(pen, points);
    if (isClosed) {
      pen.closePath();
      pen.fill();
    }
    pen.stroke();
  }
}

export function paintArt(pen: Pen, region: CanvasRegion, { art }: Stage, seconds: number): void {
  if (!art) return;
  const { painter, level, hidden } = art;
  region.inMap(level.scale, (view) => {
    // Enlarged well past its own size, it is taken for pixel art.
    pen.imageSmoothingEnabled = pen.getTransform().a < 1.5;
    painter.draw(pen, view, { seconds, background: false, accept: ({ id }) => !hidden.has(id) });
  });
}

function linesOf(pen: Pen, text: string, widthPixels: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.split(/\s+/)) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && pen.measureText(longer).width <= widthPixels) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  });
}

/** The narration that is written across the level. */
export function paintCaptions(pen: Pen, region: CanvasRegion, { captions, palette }: Stage): void {
  const size = Math.max(13, Math.round(CAPTION_UNITS * region.scale));
  for (const caption of captions) {
    if (!region.reaches(caption, caption.width, caption.height + 2)) continue;
    region.upright(caption, () => {
      Object.assign(pen, { font: `600 ${size}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
      const lines = linesOf(pen, caption.text, caption.width * region.scale);
      for (const [index, line] of lines.entries()) {
        const y = (index - (lines.length - 1) / 2) * size * 1.35;
        fillShadedText(pen, line, y, palette.ground);
      }
    });
  }
}
