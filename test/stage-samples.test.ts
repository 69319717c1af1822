// Fights on the public models in ../shared/samples, and skips without them. The soak tries every model.
import { readModel } from "trifulca/importing";
import { expect, test } from "vitest";
import { playBots } from "../games/brawl/rules/bot/bouts.fixture.ts";
import { imported } from "../games/brawl/tools/import/stage/models.fixture.ts";
import { hasSamples, SAMPLES, samplesOf } from "./samples.fixture.ts";

const SOAK = Boolean(process.env.SOAK);
const ARENA = "gltf/godot/zdm2.glb";
const FILES = SOAK ? [...samplesOf("gltf"), ...samplesOf("collada")].map(({ file }) => file) : [ARENA];

test.runIf(hasSamples).each(FILES)(
  "bots finish matches on %s, with nobody in the terrain",
  { timeout: 600_000 },
  async (file) => {
    const { content, stage, report } = await imported(await readModel(SAMPLES + file));
    if (file === ARENA) {
      expect(report).toMatch(/Its size is kept.*cut free/s);
      expect(new Set(stage.terrain.uncut.ledges.map(({ side }) => side)).size).toBe(2);
    }
    for (let seed = 0; seed < (SOAK ? 7 : 1); seed++) {
      const picks = Array(2 + ((seed + 2) % 7)).fill({ level: "hard" });
      const { ended, faults, seconds, selfDestructs, koPercents } = playBots(
        picks,
        { stage: "made", lives: SOAK ? 3 : 1 },
        seed,
        content,
      );
      console.log(file, seconds | 0, selfDestructs.length, koPercents.length, faults.length, faults[0] ?? "");
      expect.soft({ ended, faults }, `seed ${seed}`).toEqual({ ended: true, faults: [] });
    }
  },
);
