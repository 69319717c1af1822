// What reads each JSON block, and runs each Lua block that is for a game, by its page and a phrase of it.
import { component, int, parsePrefabs } from "trifulca";
import { readTune } from "trifulca/client";
import { testWorld } from "trifulca/testing";
import { expect } from "vitest";
import blocks from "../../games/blocks/rules/index.ts";
import { actorIn, brawl, place, press } from "../../games/brawl/rules/brawl.fixture.ts";
import { loadStage } from "../../games/brawl/rules/content/stage.ts";
import { Thing } from "../../games/brawl/rules/index.ts";
import { contentWith } from "../../games/brawl/view/content.fixture.ts";
import { readRecipes } from "../../games/brawl/view/materials/materials-file.ts";
import { heldAssets, listedAssets, parseJson } from "../../src/assets/assets.ts";
import { HostMessage } from "../../src/protocol/room-messages.ts";
import { loadWith, open } from "../../src/script/turrets.fixture.ts";
import { loadHostedGame } from "../../src/sim/game.ts";

const EMBER = "fighters/ember";
const jsonOf = (code) => parseJson(code, "the block");
const holding = (path, code) => heldAssets(new Map([[path, Buffer.from(code)]]));

/** Two of Ember, with one of its files replaced, face to face. */
async function duelWith(file, text) {
  const { paths, bytes } = contentWith();
  const few = paths.filter((path) => path.startsWith(EMBER) || path === "stages/skyruin/stage.json");
  const assets = listedAssets(few, (path) =>
    path === `${EMBER}/${file}` ? Promise.resolve(Buffer.from(text)) : bytes(path),
  );
  const scene = testWorld(await loadHostedGame(brawl.game, assets), {
    players: 2,
    options: { crates: false },
  });
  scene.run(125);
  place(scene, 0, 0).face(1);
  return scene;
}

/** For a Lua block with no reader: it is the script of the example's turret, and each of its hooks is called. */
export async function runAsTurret(code) {
  const { match, scripts, call, runners, faults } = open(await loadWith({ "turret.lua": code }));
  match.run(60);
  for (const hook of scripts.hooks("turret.lua")) call(hook, 1, { entity: runners[0] });
  expect(faults()).toEqual([]);
}

export const READERS = {
  "docs/blocks.md": {
    async objectgroup(code) {
      const scene = testWorld(await loadHostedGame(blocks, holding("gap.tmj", code)), { players: 1 });
      for (let count = 0; count < 3000 && !scene.result; count++) {
        scene.hold(0, { move: { x: 1, y: 0 }, jump: count % 47 < 20 });
        scene.run();
      }
      expect(scene.result).toBeDefined();
    },
  },
  "docs/brawl-content.md": {
    async '"jab"'(code) {
      const fighter = await contentWith().json(`${EMBER}/fighter.json`);
      const scene = await duelWith(
        "fighter.json",
        JSON.stringify({ ...fighter, moves: { ...fighter.moves, ...jsonOf(code) } }),
      );
      place(scene, 1, 1);
      press(scene, 0, { attack: true });
      scene.run(20);
      expect(actorIn(scene, 1).fighter.damage).toBe(4);
    },
    async blastLines(code) {
      const { terrain } = await loadStage(holding("anvil/stage.json", code), "anvil");
      expect(terrain.uncut.ledges).toHaveLength(2);
    },
    async neutralSpecial(code) {
      const scene = await duelWith("ember.lua", code);
      press(scene, 0, { special: true });
      scene.run(16);
      expect([[...scene.world.query(Thing)].length, scene.warnings]).toEqual([1, []]);
    },
  },
  "docs/brawl-looks.md": {
    '"materials"': (code) =>
      readRecipes(contentWith({ "stages/skyruin/materials.json": jsonOf(code) }), "stages/skyruin"),
  },
  "docs/making-a-game.md": {
    bonfire: (code) =>
      parsePrefabs(
        jsonOf(code),
        [component("health", { now: int(0, 100) }), component("burning")],
        "the block",
      ),
  },
  "docs/protocol.md": {
    '"type": "room"': (code) => expect(HostMessage.parse(jsonOf(code))).toEqual(jsonOf(code)),
  },
  "docs/sound.md": { tempo: (code) => readTune(jsonOf(code), "the block") },
};
