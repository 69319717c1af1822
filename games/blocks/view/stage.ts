import type { Assets } from "trifulca";
import { type Sides, TiledPainter } from "trifulca/client";
import { objectPoints } from "trifulca/tiled";
import type { Box, Level, Wall } from "../rules/level/level.ts";
import { layerMaterial, objectRole } from "../rules/level/roles.ts";
import { type Palette, paletteOf } from "./palette.ts";

export type Corners = Wall["points"];

/** A wall as it is drawn. All run the same way round, so that one path can fill them without seams. */
export interface Slab extends Sides {
  readonly points: Corners;
  readonly isPainted: boolean;
}

const COLUMN_UNITS = 16;
/** Ground at the foot of a map goes on down this far, for a screen that is taller than the map. */
const DEPTH = 200;
const LINE_UNITS = 0.16;
/** A ledge is drawn this thick, so that it reads as something to jump through. */
const LEDGE_UNITS = 0.24;
const NEAR = 1e-6;

export function cornersOf({ x, y, width, height }: Box): Corners {
  const [left, right, bottom, top] = [x - width / 2, x + width / 2, y - height / 2, y + height / 2];
  // biome-ignore format: one line reads better
  return [[left, bottom], [right, bottom], [right, top], [left, top]];
}

function slabOf({ points: given, oneWay, isPainted }: Wall, floor: number): Slab {
  const body: Corners =
    given.length > 2
      ? given
      : [...given, ...given.toReversed().map(([x, y]) => [x + LINE_UNITS / 4, y - LINE_UNITS] as const)];
  const top = Math.max(...body.map(([, y]) => y));
  const isFlatLedge = oneWay && body.length === 4 && body.filter(([, y]) => y === top).length === 2;
  const lowered = (y: number): number => {
    if (isFlatLedge) return Math.max(y, top - LEDGE_UNITS);
    return !oneWay && !isPainted && Math.abs(y - floor) < NEAR ? y - DEPTH : y;
  };
  const deep = body.map(([x, y]) => [x, lowered(y)] as const);
  const turn = deep.reduce((sum, [x, y], index) => {
    const [lastX, lastY] = deep.at(index - 1) ?? [x, y];
    return sum + lastX * y - x * lastY;
  }, 0);
  const [xs, ys] = [deep.map(([x]) => x), deep.map(([, y]) => y)];
  const box = {
    left: Math.min(...xs),
    right: Math.max(...xs),
    bottom: Math.min(...ys),
    top: Math.max(...ys),
  };
  return { ...box, points: turn < 0 ? deep.toReversed() : deep, isPainted };
}

/** What never moves in a level, made ready to draw. */
export class Stage {
  readonly palette: Palette;
  readonly bounds: Sides;
  readonly captions: Level["captions"];
  /** The map's shapes that mean nothing to the rules. */
  outlines: readonly { readonly points: Corners; readonly isClosed: boolean }[] = [];
  /** There is none until the map's images have arrived, nor for a map without any. */
  art:
    | { readonly painter: TiledPainter; readonly level: Level; readonly hidden: ReadonlySet<number> }
    | undefined;
  /** Resolves once `art` is there. */
  ready: Promise<void> = Promise.resolve();
  private readonly columns = new Map<number, Slab[]>();

  static of(level: Level, assets: Assets): Stage {
    const { map, things, hasArt, scale } = level;
    // With art, the painter writes the map's texts as its maker styled them.
    const stage = new Stage(hasArt ? { ...level, captions: [] } : level);
    stage.outlines = map.layers.flatMap((layer) => {
      if (layer.kind !== "objects" || !layer.visible) return [];
      const material = layerMaterial(map, layer);
      return layer.objects
        .filter(
          (each) => each.visible && !each.cell && !each.text && objectRole(each, material) === "scenery",
        )
        .map((each) => ({
          points: objectPoints(each, { scale, yUp: true }),
          isClosed: each.shape !== "polyline",
        }));
    });
    if (!hasArt) return stage;
    const changing = things.filter((thing) => ("course" in thing && thing.course) || "circuit" in thing);
    const hidden = new Set(changing.flatMap(({ objectId }) => objectId ?? []));
    stage.ready = TiledPainter.load(assets, map).then((painter) => {
      stage.art = { painter, level, hidden };
    });
    return stage;
  }

  constructor({
    palette,
    bounds,
    captions,
    walls,
  }: Pick<Level, "palette" | "bounds" | "captions" | "walls">) {
    this.palette = paletteOf(palette);
    this.bounds = bounds;
    this.captions = captions;
    for (const wall of walls) {
      const slab = slabOf(wall, bounds.bottom);
      const [left, right] = [Math.max(slab.left, bounds.left), Math.min(slab.right, bounds.right)];
      for (let column = Math.floor(left / COLUMN_UNITS); column * COLUMN_UNITS <= right; column++) {
        const slabs = this.columns.get(column) ?? [];
        this.columns.set(column, slabs);
        slabs.push(slab);
      }
    }
  }

  /** The slabs within `reach` of a rectangle. */
  slabsNear({ left, right, bottom, top }: Sides, reach: number): Slab[] {
    const found = new Set<Slab>();
    for (
      let column = Math.floor((left - reach) / COLUMN_UNITS);
      column * COLUMN_UNITS <= right + reach;
      column++
    ) {
      for (const slab of this.columns.get(column) ?? [])
        if (slab.top >= bottom - reach && slab.bottom <= top + reach) found.add(slab);
    }
    return [...found];
  }
}
