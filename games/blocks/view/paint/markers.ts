import { type CanvasRegion, markerPlace, type Point, type Sides } from "trifulca/client";
import { WHITE } from "../palette.ts";
import { writeName } from "./figures.ts";
import { fillPolygon, type Pen } from "./pen.ts";

/** Someone worth pointing at while they are off the screen. */
export interface Mark extends Point {
  readonly name: string;
  readonly colour: string;
  readonly opacity: number;
}

const INSET_PIXELS = 50;

/** Puts an arrow at the edge of the region that comes nearest to showing each mark. The pen is in CSS pixels. */
export function paintMarkers(
  pen: Pen,
  regions: readonly CanvasRegion[],
  marks: readonly Mark[],
  free: Sides,
): void {
  for (const mark of marks) {
    if (regions.some((region) => region.shows(mark))) continue;
    const [best] = regions
      .flatMap((region) => {
        const pixel = region.pixelOf(mark);
        const place = markerPlace(region.view, pixel, INSET_PIXELS, free);
        return place ? { place, x: pixel.x - place.x, y: pixel.y - place.y } : [];
      })
      .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
    if (!best) continue;
    pen.save();
    pen.translate(best.place.x, best.place.y);
    pen.globalAlpha = mark.opacity;
    writeName(pen, mark.name, best.y < -Math.abs(best.x) ? 26 : -17, "#000000");
    pen.fillStyle = WHITE;
    pen.fillRect(-9, -9, 18, 18);
    pen.fillStyle = mark.colour;
    pen.fillRect(-7, -7, 14, 14);
    pen.rotate(Math.atan2(best.y, best.x));
    pen.fillStyle = WHITE;
    fillPolygon(pen, [26, 0], [16, 7], [16, -7]);
    pen.restore();
  }
}
