import { clamp } from "../../sim/math.ts";
import { CellGrid } from "./cell-grid.ts";
import { multiplyColours } from "./colour.ts";
import { type Entry, quoted } from "./entry.ts";
import { readImage } from "./images.ts";
import type { Library } from "./library.ts";
import { grouped, LIMITS } from "./limits.ts";
import type { Cells, LayerBase, TiledLayer } from "./model.ts";
import type { CellLookup } from "./objects.ts";
import { readProperties } from "./properties.ts";
import { readGids } from "./tile-data.ts";

/** What every layer of a map is read with. */
export interface MapContext {
  readonly map: Entry;
  readonly library: Library;
  readonly cellOf: CellLookup;
  readonly tileWidth: number;
  readonly tileHeight: number;
}

/** A chunk counts as no less than the block that holds it. */
const LEAST_CHUNK_CELLS = 256;

function readCells(layer: Entry, { map, library, cellOf }: MapContext): Cells {
  const grid = new CellGrid();
  const isChunked = layer.has("chunks");
  for (const part of isChunked ? layer.list("chunks", "chunk") : [layer]) {
    if (!isChunked && map.flag("infinite") && /^\s*$/.test(String(part.raw.data ?? ""))) break;
    const [width, height] = [
      part.whole("width", 0, map.whole("width", 0, 0)),
      part.whole("height", 0, map.whole("height", 0, 0)),
    ];
    const start = (key: string): number =>
      layer.number(key, 0) + (isChunked ? part.number(key, 0) : layer.number(`start${key}`, 0));
    const [left, top] = [Math.trunc(start("x")), Math.trunc(start("y"))];
    if (!library.sources.fits("cells", Math.max(width * height, LEAST_CHUNK_CELLS))) {
      throw part.error(
        `the map is too large: with these ${width} × ${height} cells, its layers pass the limit of ${grouped(LIMITS.cells)}`,
      );
    }
    if (Math.max(-left, -top, left + width, top + height) > LIMITS.column) {
      throw part.error(
        `the map is too large: no cell may be over ${grouped(LIMITS.column)} tiles from the origin`,
      );
    }
    const gids = readGids(layer, part, width * height);
    for (let index = 0; index < gids.length; index++) {
      const cell = cellOf(gids[index] ?? 0, part);
      if (cell) grid.set(left + (index % width), top + Math.floor(index / width), cell);
    }
  }
  return grid.finish();
}

function readBase(entry: Entry, group: LayerBase | undefined): LayerBase {
  // Before Tiled 0.15, an image layer had its offset in x and y.
  const offset = (axis: string): number =>
    entry.number(`offset${axis}`, entry.raw.type === "imagelayer" ? entry.number(axis, 0) : 0);
  return {
    id: entry.whole("id", 0, 0),
    name: entry.text("name"),
    class: entry.text("class"),
    properties: readProperties(entry),
    groups: group
      ? [
          ...group.groups,
          { id: group.id, name: group.name, class: group.class, properties: group.properties },
        ]
      : [],
    visible: entry.flag("visible", true) && (group?.visible ?? true),
    opacity: clamp(entry.number("opacity", 1), 0, 1) * (group?.opacity ?? 1),
    tint: multiplyColours(group?.tint, entry.colour("tintcolor")),
    blendMode: entry.text("mode") || "normal",
    offsetX: offset("x") + (group?.offsetX ?? 0),
    offsetY: offset("y") + (group?.offsetY ?? 0),
    parallaxX: entry.number("parallaxx", 1) * (group?.parallaxX ?? 1),
    parallaxY: entry.number("parallaxy", 1) * (group?.parallaxY ?? 1),
  };
}

/** The layers of a map or a group, with those of its groups in their places. */
export async function readLayers(
  parent: Entry,
  context: MapContext,
  group?: LayerBase,
): Promise<TiledLayer[]> {
  const { library, cellOf, tileWidth, tileHeight } = context;
  const entries = parent.list("layers", "layer");
  if (!library.sources.fits("layers", entries.length)) {
    throw new Error(
      `${parent.file}: the map has more than ${grouped(LIMITS.layers)} layers, which is the limit`,
    );
  }
  if (group && group.groups.length >= LIMITS.depth) {
    throw new Error(`${parent.file}: its groups are nested more than ${LIMITS.depth} deep`);
  }
  const layers: TiledLayer[] = [];
  for (const entry of entries) {
    const base = readBase(entry, group);
    const type = entry.text("type");
    if (type === "group") layers.push(...(await readLayers(entry, context, base)));
    else if (type === "tilelayer") {
      layers.push({ ...base, kind: "tiles", tileWidth, tileHeight, cells: readCells(entry, context) });
    } else if (type === "objectgroup") {
      const objects = await library.objects(entry, cellOf, base.offsetX, base.offsetY);
      const drawOrder = entry.choice("draworder", ["topdown", "index"]);
      layers.push({ ...base, kind: "objects", colour: entry.colour("color"), drawOrder, objects });
    } else if (type === "imagelayer") {
      const image = await readImage(entry, library.sources);
      layers.push({
        ...base,
        kind: "image",
        image,
        repeatX: entry.flag("repeatx"),
        repeatY: entry.flag("repeaty"),
      });
    } else
      library.sources.warnings.add(entry.describe(`its type ${quoted(type)} is unknown, so it is left out`));
  }
  return layers;
}
