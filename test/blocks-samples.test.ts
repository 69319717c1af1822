// Plays the public maps in ../shared/samples, and skips without them.
import { boxShape } from "trifulca";
import { testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import { partsOf } from "../games/blocks/rules/blocks.fixture.ts";
import game from "../games/blocks/rules/index.ts";
import { readLevel } from "../games/blocks/rules/level/read-level.ts";
import { readTiledMap } from "../src/assets/tiled/index.ts";
import { folderAssets } from "../src/server/folder-assets.ts";
import { hasSamples, SAMPLES, samplesOf } from "./samples.fixture.ts";

test.skipIf(!hasSamples)(
  "on every orthogonal public map, a block starts on free ground and can move",
  async () => {
    const assets = await folderAssets(SAMPLES);
    const maps = samplesOf("tiled").filter(({ orientation }) => orientation === "orthogonal");
    expect(maps.length).toBeGreaterThan(10);
    for (const { file } of maps) {
      const level = readLevel(await readTiledMap(assets, file), "sample");
      const play = testWorld({ game, content: { levels: [level] } }, { picks: [{ build: "wide" }] });
      const { at, body, progress } = partsOf(play.world);
      const start = at.toJSON();
      play.run(30);
      expect([file, at.toJSON(), body.grounded, progress.deaths]).toEqual([file, start, true, 0]);
      expect(level.solids.overlapping(boxShape(1.375, 1), at.x, at.y, { dropThrough: true }), file).toEqual(
        [],
      );
      play.hold(0, { move: { x: 1, y: 0 }, jump: true });
      play.run(20);
      expect(Math.hypot(at.x - start.x, at.y - start.y), file).toBeGreaterThan(2);
      expect(play.misfits.size, file).toBe(0);
    }
  },
);
