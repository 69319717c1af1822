import type { Rectangle } from "../../assets/tiled/model.ts";
import type { Point } from "../split/cells.ts";
import { regionHolds } from "../split/region.ts";
import type { Sides } from "../split/split-screen.ts";
import type { SplitView } from "../split/views.ts";

/** The screen that a region is part of. `down` is 1 if the world's y runs down it, and -1 if up. */
export interface Surface {
  readonly pen: CanvasRenderingContext2D;
  readonly width: number;
  readonly height: number;
  readonly down: number;
}

/** One player's part of a `CanvasScreen` in one frame, or that of several who are near each other. */
export class CanvasRegion {
  readonly view: SplitView;
  /** CSS pixels to a unit of the world. */
  readonly scale: number;
  /** The rectangle around the region, in CSS pixels. */
  readonly pixels: Sides;
  /** The same rectangle in the world. */
  readonly visible: Sides;
  private readonly surface: Surface;

  /** @internal */
  constructor(view: SplitView, surface: Surface) {
    const corners = view.polygons.flat();
    const xs = corners.map(({ x }) => x);
    const ys = corners.map(({ y }) => y);
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    this.view = view;
    this.surface = surface;
    this.scale = view.camera.scale;
    this.pixels = { left, right, top, bottom };
    const [first, last] = [this.pointAt({ x: left, y: top }), this.pointAt({ x: right, y: bottom })];
    this.visible = { left: first.x, right: last.x, top: first.y, bottom: last.y };
  }

  /** Where this region draws a point of the world, in CSS pixels. It may be outside the region. */
  pixelOf({ x, y }: Point): Point {
    const { width, height, down } = this.surface;
    const { camera } = this.view;
    return { x: width / 2 + (x - camera.x) * this.scale, y: height / 2 + (y - camera.y) * this.scale * down };
  }

  /** The point of the world under a CSS pixel, as for aiming with a mouse. */
  pointAt({ x, y }: Point): Point {
    const { width, height, down } = this.surface;
    const { camera } = this.view;
    return {
      x: camera.x + (x - width / 2) / this.scale,
      y: camera.y + ((y - height / 2) / this.scale) * down,
    };
  }

  /** Whether a point of the world is drawn inside the region. */
  shows(point: Point): boolean {
    return regionHolds(this.view, this.pixelOf(point));
  }

  /** Whether something may be visible that reaches so far to each side of a point. */
  reaches({ x, y }: Point, halfWidth: number, halfHeight = halfWidth): boolean {
    const { left, right, top, bottom } = this.visible;
    return (
      Math.abs(2 * x - left - right) <= right - left + 2 * halfWidth &&
      Math.abs(2 * y - top - bottom) <= Math.abs(top - bottom) + 2 * halfHeight
    );
  }

  /** Runs `paint` with the pen's origin at a point of the world, in CSS pixels with y down. Text needs that. */
  upright({ x, y }: Point, paint: () => void): void {
    const { pen, down } = this.surface;
    pen.save();
    pen.translate(x, y);
    pen.scale(1 / this.scale, down / this.scale);
    paint();
    pen.restore();
  }

  /** Runs `paint` with the pen in a Tiled map's pixels, and gives it the `view` that a `TiledPainter` wants. */
  inMap(unitsPerPixel: number, paint: (view: Rectangle) => void): void {
    const { pen, down } = this.surface;
    const { left, right, top, bottom } = this.visible;
    pen.save();
    pen.scale(unitsPerPixel, unitsPerPixel * down);
    paint({
      x: left / unitsPerPixel,
      y: (top * down) / unitsPerPixel,
      width: (right - left) / unitsPerPixel,
      height: Math.abs(top - bottom) / unitsPerPixel,
    });
    pen.restore();
  }
}
