import { expect, test } from "vitest";
import { hasSamples, SAMPLES, samplesOf } from "../../../test/samples.fixture.ts";
import { polygonShape } from "../../physics/shape.ts";
import { folderAssets } from "../../server/folder-assets.ts";
import { layerPieces, objectPieces, readTiledMap } from "./index.ts";

const maps = samplesOf("tiled").filter(({ orientation }) => orientation === "orthogonal");

test.skipIf(!hasSamples)("the samples have maps to try", () => {
  expect(maps.length).toBeGreaterThan(0);
});

test.each(maps)("the sample $file gives shapes that the physics takes", async ({ file }) => {
  const map = await readTiledMap(await folderAssets(SAMPLES), file);
  const space = { scale: 1 / map.tileHeight, yUp: true };
  const pieces = map.layers.flatMap((layer) =>
    layer.cells
      ? layerPieces(layer, space)
      : (layer.objects ?? []).flatMap((object) => objectPieces(object, space)),
  );
  expect(pieces.length).toBeGreaterThan(0);
  for (const { kind, points } of pieces) {
    if (kind !== "segment") expect(polygonShape(points).corners).toHaveLength(points.length);
  }
});
