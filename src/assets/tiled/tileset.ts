import { isRecord } from "../../wire/layout.ts";
import { type Entry, quoted } from "./entry.ts";
import { imageSize, readImage } from "./images.ts";
import type { Picture, Point, Tile, TiledObject, Tileset } from "./model.ts";
import { mergeProperties, readProperties } from "./properties.ts";
import type { Sources } from "./sources.ts";

/** A tileset that makes its tiles as they are asked for, the same object each time. */
export interface OpenTileset {
  readonly tileset: Tileset;
  tile(id: number): Tile;
}

function anchorOf(entry: Entry): Point {
  // biome-ignore format: laid out as the points are
  const name = entry.choice("objectalignment", [
    "unspecified",
    "topleft", "top", "topright",
    "left", "center", "right",
    "bottomleft", "bottom", "bottomright",
  ]).replace("unspecified", "bottomleft");
  const along = (start: string, end: string): number =>
    name.includes(start) ? 0 : name.includes(end) ? 1 : 0.5;
  return [along("left", "right"), along("top", "bottom")];
}

/** Before Tiled 1.2, JSON had tiles by their numbers in a dictionary, and their properties in two more. */
function tileEntries(entry: Entry): Entry[] {
  if (Array.isArray(entry.raw.tiles)) return entry.list("tiles", "tile");
  const [tiles, properties, types] = ["tiles", "tileproperties", "tilepropertytypes"].map(
    (key) => entry.child(key)?.raw,
  );
  return Object.keys({ ...tiles, ...properties }).map((id) => {
    const tile = tiles?.[id];
    const old = { id, properties: properties?.[id], propertytypes: types?.[id] };
    return entry.within({ ...old, ...(isRecord(tile) && tile) }, `tile ${id}`);
  });
}

/** A tileset's one image, cut into tiles. */
interface Sheet {
  /** By the size that the tileset states. The image may since have grown downwards, so `cut` goes on past it. */
  readonly count: number;
  cut(id: number): Picture;
}

async function readSheet(entry: Entry, sources: Sources): Promise<Sheet | undefined> {
  const image = await readImage(entry, sources);
  if (!image) return undefined;
  const [width, height] = [entry.whole("tilewidth", 1), entry.whole("tileheight", 1)];
  const [margin, spacing] = [entry.whole("margin", 0, 0), entry.whole("spacing", 0, 0)];
  const size = await imageSize(entry, image, sources);
  // As in Tiled, the margin need not be there on the far sides.
  const fitting = (length: number, tile: number): number =>
    Math.floor((length - margin + spacing) / (tile + spacing));
  const columns = Math.max(1, size ? fitting(size[0], width) : entry.whole("columns", 0, 0));
  return {
    count: size ? columns * fitting(size[1], height) : Infinity,
    cut(id) {
      const x = margin + (id % columns) * (width + spacing);
      return {
        image,
        isWhole: false,
        x,
        y: margin + Math.floor(id / columns) * (height + spacing),
        width,
        height,
      };
    },
  };
}

/** A tile of an image collection has an image of its own, or a part of one. */
async function ownPicture(tile: Entry, tileSize: Point, sources: Sources): Promise<Picture | undefined> {
  const image = await readImage(tile, sources);
  if (!image) return undefined;
  const [width, height] = (await imageSize(tile, image, sources)) ?? tileSize;
  return {
    image,
    isWhole: !["x", "y", "width", "height"].some((key) => tile.number(key, 0) > 0),
    x: tile.whole("x", 0, 0),
    y: tile.whole("y", 0, 0),
    width: tile.whole("width", 0, 0) || width,
    height: tile.whole("height", 0, 0) || height,
  };
}

export async function readTileset(
  entry: Entry,
  sources: Sources,
  readShapes: (group: Entry) => Promise<TiledObject[]>,
): Promise<OpenTileset> {
  const offset = entry.child("tileoffset");
  const tileset: Tileset = {
    name: entry.text("name"),
    class: entry.text("class"),
    properties: readProperties(entry),
    offsetX: offset?.number("x", 0) ?? 0,
    offsetY: offset?.number("y", 0) ?? 0,
    anchor: anchorOf(entry),
    renderSize: entry.choice("tilerendersize", ["tile", "grid"]),
    keepsAspect: entry.choice("fillmode", ["stretch", "preserve-aspect-fit"]) !== "stretch",
  };
  const tileSize: Point = [entry.whole("tilewidth", 0, 0) || 1, entry.whole("tileheight", 0, 0) || 1];
  const sheet = await readSheet(entry, sources);
  const described = new Map(tileEntries(entry).map((tile) => [tile.whole("id", 0), tile]));
  const pictures = new Map<number, Picture | undefined>();
  for (const [id, tile] of described) pictures.set(id, await ownPicture(tile, tileSize, sources));
  const pictureOf = (id: number): Picture | undefined => pictures.get(id) ?? sheet?.cut(id);

  const plainTile = (id: number): Tile => {
    const picture = pictureOf(id);
    const [width, height] = picture ? [picture.width, picture.height] : tileSize;
    return {
      id,
      tileset,
      class: "",
      properties: mergeProperties(),
      width,
      height,
      picture,
      frames: [],
      collision: [],
    };
  };
  const tiles = new Map<number, Tile>();
  for (const [id, tile] of described) {
    const shapes = tile.child("objectgroup");
    tiles.set(id, {
      ...plainTile(id),
      class: tile.text("class") || tile.text("type"),
      properties: readProperties(tile),
      frames: tile.list("animation", "frame").map((frame) => ({
        picture: pictureOf(frame.whole("tileid", 0)),
        durationMs: frame.whole("duration", 0, 0),
      })),
      collision: shapes ? await readShapes(shapes) : [],
    });
  }
  return {
    tileset,
    tile(id) {
      const tile = tiles.get(id) ?? plainTile(id);
      tiles.set(id, tile);
      if (!pictures.get(id) && id >= (sheet?.count ?? 0)) {
        sources.warnings.add(
          `${entry.file}: the map uses tiles that the tileset ${quoted(tileset.name)} does not have`,
        );
      }
      return tile;
    },
  };
}
