import type { Settings } from "../settings.ts";
import type { Point } from "../split/cells.ts";
import { type SplitFrame, type SplitOptions, SplitScreen } from "../split/split-screen.ts";
import type { SplitPlayer } from "../split/tracks.ts";
import type { Divider } from "../split/views.ts";
import { CanvasRegion, type Surface } from "./canvas-region.ts";

/** How a `CanvasScreen` follows players, and what it paints itself. */
export interface CanvasOptions extends SplitOptions {
  /** The CSS colour that each region starts as. `null` saves that work where the game paints every pixel. */
  readonly background?: string | null;
  /** The CSS colour of the lines between regions. */
  readonly divider?: string;
}

/** A view's `Frame` is one. Spread it to add `bounds`, `covered` or `framing`. */
export interface CanvasFrame extends SplitFrame {
  readonly settings: Pick<Settings, "quality">;
  /** When it changes, the camera cuts. */
  readonly match: number;
}

/** A denser screen gets no more than this many pixels, unless that is under one for each CSS pixel. */
const MOST_PIXELS = { basic: 1280 * 720, full: 3840 * 2160 };
const DIVIDER_PIXELS = 4;
/** Regions overlap by about this much, since a pixel that two share in part would show a seam. */
const OVERLAP_PIXELS = 1.5;

function traceGrown(pen: CanvasRenderingContext2D, polygon: readonly Point[]): void {
  const middleX = polygon.reduce((sum, { x }) => sum + x, 0) / polygon.length;
  const middleY = polygon.reduce((sum, { y }) => sum + y, 0) / polygon.length;
  for (const [index, { x, y }] of polygon.entries()) {
    const growth = OVERLAP_PIXELS / (Math.hypot(x - middleX, y - middleY) || 1);
    pen[index ? "lineTo" : "moveTo"](x + (x - middleX) * growth, y + (y - middleY) * growth);
  }
  pen.closePath();
}

/** A Canvas 2D picture that fills a view's container, follows the local players and divides when they part. */
export class CanvasScreen {
  /** Outside `draw`'s callback it is in CSS pixels, for a HUD. */
  readonly pen: CanvasRenderingContext2D;
  private readonly options: CanvasOptions;
  private readonly camera: SplitScreen;
  private match: number | undefined;
  private drawn: { players: readonly SplitPlayer[]; regions: readonly CanvasRegion[] } | undefined;

  constructor(container: HTMLElement, options: CanvasOptions) {
    this.options = options;
    this.camera = new SplitScreen(options);
    const canvas = document.createElement("canvas");
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) throw new Error("This browser gives no 2D canvas");
    Object.assign(canvas.style, { position: "absolute", inset: "0", width: "100%", height: "100%" });
    container.append(canvas);
    this.pen = pen;
  }

  /** Makes the next frame jump to its players, as for a new level. */
  cut(): void {
    this.camera.cut();
  }

  /** Where the last frame had the player with this `id`, in CSS pixels. It suits a renderer's `aimOrigin`. */
  pixelOf(id: number): Point | undefined {
    const player = this.drawn?.players.find((each) => each.id === id);
    return player && this.drawn?.regions.find(({ view }) => view.players.includes(id))?.pixelOf(player);
  }

  /** Call it once a frame. `paint` runs for each region, with the pen clipped to it and in the world's units. */
  draw(
    players: readonly SplitPlayer[],
    frame: CanvasFrame,
    paint: (pen: CanvasRenderingContext2D, region: CanvasRegion) => void,
  ): CanvasRegion[] {
    const { pen, options } = this;
    const { background = "#12142b" } = options;
    if (frame.match !== this.match) this.cut();
    this.match = frame.match;
    const { views, dividers } = this.camera.update(players, frame);
    const surface = this.fit(frame);
    const regions = views.flatMap((view) =>
      view.polygons.length > 0 ? new CanvasRegion(view, surface) : [],
    );
    for (const region of regions) {
      const { polygons, camera } = region.view;
      pen.save();
      if (regions.length > 1) {
        pen.beginPath();
        for (const polygon of polygons) traceGrown(pen, polygon);
        pen.clip();
      }
      if (background !== null) {
        pen.fillStyle = background;
        pen.fillRect(0, 0, surface.width, surface.height);
      }
      pen.translate(surface.width / 2, surface.height / 2);
      pen.scale(camera.scale, camera.scale * surface.down);
      pen.translate(-camera.x, -camera.y);
      paint(pen, region);
      pen.restore();
    }
    this.drawDividers(dividers);
    this.drawn = { players, regions };
    return regions;
  }

  private fit(frame: CanvasFrame): Surface {
    const { pen } = this;
    const [width, height] = [Math.max(1, frame.width), Math.max(1, frame.height)];
    const affordable = Math.sqrt(MOST_PIXELS[frame.settings.quality] / (width * height));
    const ratio = Math.min(devicePixelRatio, Math.max(1, affordable));
    const size = { width: Math.ceil(width * ratio), height: Math.ceil(height * ratio) };
    if (pen.canvas.width !== size.width || pen.canvas.height !== size.height) Object.assign(pen.canvas, size);
    pen.setTransform(size.width / width, 0, 0, size.height / height, 0, 0);
    return { pen, width, height, down: this.options.yAxis === "down" ? 1 : -1 };
  }

  private drawDividers(dividers: readonly Divider[]): void {
    const { pen } = this;
    pen.save();
    pen.strokeStyle = this.options.divider ?? "#f4f2ff";
    pen.lineCap = "round";
    pen.lineWidth = DIVIDER_PIXELS;
    for (const { from, to, opacity } of dividers) {
      pen.globalAlpha = opacity;
      pen.beginPath();
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
      pen.stroke();
    }
    pen.restore();
  }
}
