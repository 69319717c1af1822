import { describe, expect, test } from "vitest";
import { hasSamples, SAMPLES, samplesOf } from "../../../test/samples.fixture.ts";
import { polygonShape } from "../../physics/shape.ts";
import { folderAssets } from "../../server/folder-assets.ts";
import { layerPieces, objectPieces, readTiledMap } from "./index.ts";

const maps = samplesOf("tiled");

describe.skipIf(!hasSamples)("the sample maps", () => {
  test.each(maps.filter(({ orientation }) => orientation === "orthogonal"))(
    "$file has its facts, and shapes that the physics takes",
    async ({ file, tileWidth, tileHeight, tiles, objects }) => {
      const map = await readTiledMap(await folderAssets(SAMPLES), file);
      const tileLayers = map.layers.filter(({ kind }) => kind === "tiles");
      const all = map.layers.flatMap((layer) => layer.objects ?? []);
      expect(map).toMatchObject({ tileWidth, tileHeight, warnings: [] });
      expect(tileLayers.reduce((sum, { cells }) => sum + cells.count, 0)).toBe(tiles);
      expect(all).toHaveLength(objects);
      const space = { scale: 1 / tileHeight, yUp: true };
      const pieces = [
        ...tileLayers.flatMap((layer) => layerPieces(layer, space)),
        ...all.flatMap((object) => objectPieces(object, space)),
      ];
      expect(pieces.length).toBeGreaterThan(0);
      for (const { kind, points } of pieces) {
        if (kind !== "segment") expect(polygonShape(points).corners).toHaveLength(points.length);
      }
    },
  );

  test("those of another orientation are refused", async () => {
    const others = maps.filter(({ orientation }) => orientation !== "orthogonal");
    expect(others).not.toEqual([]);
    for (const { file, orientation } of others) {
      await expect(readTiledMap(await folderAssets(SAMPLES), file)).rejects.toThrow(
        `${file}: its orientation is "${orientation}"`,
      );
    }
  });
});
