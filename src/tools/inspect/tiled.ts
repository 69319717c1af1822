import { sep } from "node:path";
import type { TiledLayer } from "../../assets/tiled/model.ts";
import { openMap } from "../../assets/tiled/read-map.ts";
import { diskMapFiles } from "../disk-files.ts";
import { counted, type Inspection } from "./inspection.ts";

const tilesIn = (layer: TiledLayer): number => (layer.kind === "tiles" ? layer.cells.count : 0);
const objectsIn = (layer: TiledLayer): number => (layer.kind === "objects" ? layer.objects.length : 0);
const nameOf = (layer: TiledLayer): string => [...layer.groups, layer].map(({ name }) => name).join("/");

function contentOf(layer: TiledLayer): string {
  if (layer.kind === "tiles") return counted(layer.cells.count, "tile");
  if (layer.kind === "image") return layer.image ? `the image ${layer.image.path}` : "no image";
  const counts = new Map<string, number>();
  for (const object of layer.objects) {
    const label = object.class ? `"${object.class}"` : object.shape;
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  const kinds = [...counts].map(([label, count]) => `${count} × ${label}`).join(", ");
  return counted(layer.objects.length, "object") + (kinds && `: ${kinds}`);
}

export async function inspectTiled(path: string): Promise<Inspection> {
  const { orientation, refusal, read } = await openMap(diskMapFiles, path.replaceAll(sep, "/"));
  const map = await read().catch((error: unknown) => Promise.reject(refusal ?? error));
  const { tileWidth, tileHeight, infinite, bounds, layers, warnings } = map;
  const tiles = layers.reduce((sum, layer) => sum + tilesIn(layer), 0);
  const objects = layers.reduce((sum, layer) => sum + objectsIn(layer), 0);
  const [columns, rows] = [Math.ceil(bounds.width / tileWidth), Math.ceil(bounds.height / tileHeight)];
  const tilesets = map.tilesets.map(({ name }) => name);
  return {
    refusal,
    facts: {
      kind: "tiled",
      ...{ orientation, tileWidth, tileHeight, tiles, objects, infinite, columns, rows, tilesets },
      layers: layers.map((layer) => ({
        name: nameOf(layer),
        kind: layer.kind,
        visible: layer.visible,
        tiles: tilesIn(layer),
        objects: objectsIn(layer),
      })),
      warnings,
    },
    lines: [
      `${infinite ? "An infinite" : "A"} Tiled map of ${columns} × ${rows} cells, each ${tileWidth} × ${tileHeight} pixels, ` +
        `with ${counted(tiles, "tile")} and ${counted(objects, "object")}`,
      `Tilesets: ${tilesets.join(", ") || "none"}`,
      layers.length > 0 ? "Layers, from back to front:" : "Layers: none",
      ...layers.map((layer) => `  ${nameOf(layer)}${layer.visible ? "" : " (hidden)"}: ${contentOf(layer)}`),
      ...warnings.map((warning) => `Warning: ${warning}`),
    ],
  };
}
