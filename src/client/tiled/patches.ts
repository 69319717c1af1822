import type { Rectangle } from "../../assets/tiled/model.ts";
import type { Context } from "./sprites.ts";
import { PATCH_PIXELS, type Patch, RIM_PIXELS, type TileStack } from "./tile-stack.ts";

/** About 100 MB. More are kept only while they are in use. */
const MOST_IDLE_PATCHES = 384;
/** A split screen draws many times a frame, so a patch is idle only after this many draws without it. */
const IDLE_DRAWS = 64;

/** Draws stacks of tiles from cached squares, so that a frame costs what the screen holds and not what the map does. */
export class Patches {
  /** The least recently used comes first. */
  private readonly kept = new Map<string, Patch & { lastDraw: number }>();
  private draws = 0;

  /** `name` tells this stack from all others. `view` is in the stack's own pixels, as is the context. */
  draw(context: Context, stack: TileStack, name: string, view: Rectangle, seconds: number): void {
    const { a, b, c, d, e, f } = context.getTransform();
    const scale = Math.max(Math.hypot(a, b), Math.hypot(c, d));
    if (!(scale > 0 && Number.isFinite(scale + view.x + view.y + view.width + view.height))) return;
    // Far out, patches hold less detail and more of the map, so that their number stays about the same.
    const zoom = 2 ** Math.ceil(Math.log2(Math.min(scale, stack.detail)) - 1e-6);
    const span = PATCH_PIXELS / zoom;
    if (scale < zoom) context.imageSmoothingEnabled = true;
    // Patches meet on the screen's own pixels, or else overlap by one: a pixel that two share in part shows a seam.
    const isUpright = b === 0 && c === 0;
    const edge = (at: number, factor: number, shift: number, outward: number): number =>
      isUpright ? (Math.round(at * factor + shift) - shift) / factor : at + (outward * 0.75) / scale;
    const { bounds } = stack;
    const right = Math.min(view.x + view.width, bounds.x + bounds.width);
    const bottom = Math.min(view.y + view.height, bounds.y + bounds.height);
    this.draws++;
    for (let row = Math.floor(Math.max(view.y, bounds.y) / span); row * span < bottom; row++) {
      for (let column = Math.floor(Math.max(view.x, bounds.x) / span); column * span < right; column++) {
        const canvas = this.patch(stack, name, column, row, zoom, seconds).context?.canvas;
        if (!canvas) continue;
        const x = edge(column * span, a, e, -1);
        const y = edge(row * span, d, f, -1);
        const width = edge((column + 1) * span, a, e, 1) - x;
        const height = edge((row + 1) * span, d, f, 1) - y;
        const fromX = (x - column * span) * zoom + RIM_PIXELS;
        const fromY = (y - row * span) * zoom + RIM_PIXELS;
        context.drawImage(canvas, fromX, fromY, width * zoom, height * zoom, x, y, width, height);
      }
    }
    for (const [key, { lastDraw }] of this.kept) {
      if (this.kept.size <= MOST_IDLE_PATCHES || this.draws - lastDraw < IDLE_DRAWS) break;
      this.kept.delete(key);
    }
  }

  private patch(
    stack: TileStack,
    name: string,
    column: number,
    row: number,
    zoom: number,
    seconds: number,
  ): Patch {
    const key = `${name} ${zoom} ${column} ${row}`;
    const known = this.kept.get(key);
    const [left, top] = [column * PATCH_PIXELS - RIM_PIXELS, row * PATCH_PIXELS - RIM_PIXELS];
    const patch = known ?? { zoom, left, top, context: undefined, animated: new Map(), lastDraw: 0 };
    if (known) stack.animate(patch, seconds);
    else stack.paint(patch, seconds);
    patch.lastDraw = this.draws;
    this.kept.delete(key);
    this.kept.set(key, patch);
    return patch;
  }
}
