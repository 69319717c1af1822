import type { Assets } from "../../sim/game.ts";
import { type Entry, quoted } from "./entry.ts";
import { objectBounds } from "./geometry.ts";
import { readLayers } from "./layers.ts";
import { Library } from "./library.ts";
import { grouped, LIMITS } from "./limits.ts";
import type { Point, Rectangle, TiledLayer, TiledMap } from "./model.ts";
import { boxAround, cornersOf } from "./placement.ts";
import { readProperties } from "./properties.ts";
import { foldedName, type MapFiles, Sources } from "./sources.ts";

function cornersOfContent(layer: TiledLayer): Point[] {
  if (layer.kind === "objects") return layer.objects.flatMap((object) => cornersOf(objectBounds(object)));
  if (layer.kind === "image" || layer.cells.count === 0) return [];
  const { tileWidth, tileHeight, offsetX, offsetY } = layer;
  return cornersOf(layer.cells.extent).map(([x, y]) => [x * tileWidth + offsetX, y * tileHeight + offsetY]);
}

function statedBounds(map: Entry, tileWidth: number, tileHeight: number): Rectangle {
  const [columns, rows] = [map.whole("width", 0), map.whole("height", 0)];
  if (columns * rows > LIMITS.cells || Math.max(columns, rows) > LIMITS.column) {
    throw map.error(
      `the map is too large: it is ${columns} × ${rows} tiles, and the limit is ${grouped(LIMITS.cells)} cells ` +
        `and ${grouped(LIMITS.column)} on a side`,
    );
  }
  return { x: 0, y: 0, width: columns * tileWidth, height: rows * tileHeight };
}

/** A map file that is parsed, but whose tilesets and layers are yet to be read. */
export interface OpenMap {
  readonly orientation: string;
  /** Why no game can use it, if that is so. `read` still counts its tiles rightly. */
  readonly refusal: Error | undefined;
  read(): Promise<TiledMap>;
}

export async function openMap(files: MapFiles, path: string): Promise<OpenMap> {
  const sources = new Sources(files);
  const map = await sources.open(path, "map");
  const orientation = map.text("orientation") || "orthogonal";
  const cause = `its orientation is ${quoted(orientation)}, and only orthogonal maps are supported`;
  return {
    orientation,
    refusal: orientation === "orthogonal" ? undefined : map.error(cause),
    async read() {
      const [tileWidth, tileHeight] = [map.whole("tilewidth", 1), map.whole("tileheight", 1)];
      const infinite = map.flag("infinite");
      const stated = infinite ? undefined : statedBounds(map, tileWidth, tileHeight);
      const library = new Library(sources);
      const cellOf = await library.lookup(map.list("tilesets", "tileset"));
      const layers = await readLayers(map, { map, library, cellOf, tileWidth, tileHeight });
      return {
        path,
        class: map.text("class"),
        properties: readProperties(map),
        tileWidth,
        tileHeight,
        infinite,
        bounds: stated ?? boxAround(layers.flatMap(cornersOfContent)),
        renderOrder: map.choice("renderorder", ["right-down", "right-up", "left-down", "left-up"]),
        background: map.colour("backgroundcolor"),
        parallaxOrigin: [map.number("parallaxoriginx", 0), map.number("parallaxoriginy", 0)],
        tilesets: library.tilesets,
        layers,
        files: [...sources.used].sort(),
        warnings: [...sources.warnings],
      };
    },
  };
}

/**
 * Reads an orthogonal map, TMX or JSON, with the tilesets and templates that it names. The result is the same in
 * every JavaScript engine. An error names the file, the place in it and the cause.
 */
export async function readTiledMap(assets: Assets, path: string): Promise<TiledMap> {
  const exact = new Set(assets.paths);
  const folded = new Map(assets.paths.map((file) => [foldedName(file), file]));
  const find = async (file: string): Promise<string | undefined> =>
    exact.has(file) ? file : folded.get(foldedName(file));
  const map = await openMap({ find, bytes: (file) => assets.bytes(file) }, path);
  if (map.refusal) throw map.refusal;
  return map.read();
}
