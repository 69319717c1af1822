import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { syncTest, testWorld, withContent } from "trifulca/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { actorIn, place, press, RIGHT, stateOf } from "../brawl.fixture.ts";
import { Thing } from "../components.ts";
import game from "../index.ts";

const FIGHTER = "fighters/ash/fighter.json";
const SCRIPT = "fighters/ash/ember.lua";
const STAGE = "stages/rock/stage.json";

/** Loads a copy of one fighter and one stage under new names, after a maker's edits. */
function load(edits = {}) {
  const folder = mkdtempSync(join(tmpdir(), "brawl-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [from, to] of [
    ["fighters/ember", "fighters/ash"],
    ["stages/skyruin", "stages/rock"],
  ]) {
    cpSync(new URL(`../../content/${from}`, import.meta.url), join(folder, to), { recursive: true });
  }
  for (const [path, edit] of Object.entries(edits)) {
    const file = join(folder, path);
    if (edit === undefined) rmSync(file, { recursive: true });
    else writeFileSync(file, typeof edit === "string" ? edit : edit(readFileSync(file, "utf8")));
  }
  return withContent(game, folder);
}

async function playWith(script: string) {
  const scene = testWorld(await load({ [SCRIPT]: script }), { players: 2, options: { crates: false } });
  scene.run(125);
  place(scene, 0, 0).face(1);
  place(scene, 1, 3);
  return scene;
}

test("a new folder is a new fighter or stage, with no other change", async () => {
  const scene = testWorld(await load(), {
    players: 2,
    options: { stage: "rock" },
    picks: [{ fighter: "ash" }],
  });
  scene.run(125);
  press(scene, 0, { special: true }, 30);
  expect([...scene.world.query(Thing)]).toHaveLength(1);
});

test.each([
  ["stages/rock", undefined, "add stages/NAME/stage.json"],
  ["fighters/ash/model.glb", undefined, 'there is no content file "fighters/ash/model.glb"'],
  ["fighters/ash/model.glb", "not a model", "fighters/ash/model.glb is not a binary glTF model"],
  ["fighters/ash/fireball.lua", undefined, 'there is no content file "fighters/ash/fireball.lua"'],
  [
    SCRIPT,
    "return {\n  states = { jba = function() end } }",
    `${SCRIPT}: states.jba names no state or move; did you mean "jab"?`,
  ],
  [FIGHTER, undefined, `there is no content file "${FIGHTER}"`],
  [STAGE, undefined, `there is no content file "${STAGE}"`],
  [SCRIPT, "return { landde = function() end }", 'landde is not a hook of a fighter; did you mean "landed"?'],
  [SCRIPT, "return { tick = function() end }", `${SCRIPT}: tick is not a hook of a fighter`],
  [
    "fighters/ash/fireball.lua",
    "return { tikc = function() end }",
    'a thing or a stage; did you mean "tick"?',
  ],
  [SCRIPT, "local script = {}\nfunction script.x(\nreturn script", `${SCRIPT}:3:`],
])("%s replaced by %j is refused by name", async (path, text, message) => {
  await expect(load({ [path]: text })).rejects.toThrow(message);
});

test.each([
  [FIGHTER, "format", 2, "format must be 1, the only format that this version of Brawl reads, not 2"],
  [FIGHTER, "weight", "heavy", 'weight must be a number from 20 to 300, not "heavy"'],
  [FIGHTER, "moves.upAir", undefined, "moves lacks upAir"],
  [
    FIGHTER,
    "moves.jab.hitboxes.0.raduis",
    1,
    'moves.jab.hitboxes[0] has the unknown key "raduis"; did you mean "radius"?',
  ],
  [
    FIGHTER,
    "moves.jab.hitboxes.0.to",
    "fsitLeft",
    'moves.jab.hitboxes[0].to "fsitLeft" is not in the model; did you mean "fistLeft"?',
  ],
  [
    FIGHTER,
    "moves.jab.hitboxes.0.damage",
    undefined,
    "moves.jab.hitboxes[0].damage is missing; it must be given unless this is a grab",
  ],
  [
    FIGHTER,
    "moves.jab.hitboxes.0.toTick",
    99,
    "moves.jab.hitboxes[0].toTick must be from 3 to the move's last tick",
  ],
  [
    FIGHTER,
    "moves.jab.next.move",
    "jab22",
    'moves.jab.next.move "jab22" is not a move; did you mean "jab2"?',
  ],
  [FIGHTER, "moves.jab.clip", "jabb", 'moves.jab needs the clip "jabb", which is not in the model'],
  [FIGHTER, "moves.upThrow.throw", undefined, "moves.upThrow.throw is missing"],
  [FIGHTER, "moves.idle", {}, "moves.idle has the name of a common state"],
  [FIGHTER, "clips", { wlak: "run" }, 'clips.wlak is not a common state; did you mean "walk"?'],
  [FIGHTER, "script", "../../other.lua", "script must name a .lua file in this folder"],
  [FIGHTER, "body.height", 0.5, "body must be at least as tall as it is wide"],
  [STAGE, "spawns.length", 2, "spawns must be a list of at least 8"],
  [STAGE, "name", "x".repeat(33), "name must have at most 32 characters"],
  [STAGE, "spawns.1", [12, 0], "spawns[1] has no floor under it"],
  [STAGE, "spawns.1", [0, -1], "spawns[1] is inside the terrain"],
  [STAGE, "respawn", [0, -3], "respawn is inside the terrain"],
  [STAGE, "crates.2", [0, -0.4, 0], "crates[2] is inside the terrain"],
  [STAGE, "respawn", [0, 40], "respawn must lie inside blastLines"],
  [STAGE, "platforms.1.right", -20, "platforms[1] must have left less than right"],
  [
    STAGE,
    "terrain",
    [
      {
        points: [
          [0, 0],
          [4, 0],
          [0, -4],
        ],
      },
    ],
    'terrain must have a piece with "core": true',
  ],
  [
    STAGE,
    "terrain.0.points",
    [
      [0, 0],
      [4, -4],
      [4, 0],
      [0, -3],
    ],
    "Terrain: piece 0",
  ],
])("%s with %s set to %j is refused by name", async (file, path, value, message) => {
  const edit = (text) => {
    const json = JSON.parse(text);
    const keys = path.split(".");
    const last = keys.pop();
    keys.reduce((object, key) => object[key], json)[last] = value;
    return JSON.stringify(json);
  };
  await expect(load({ [file]: edit })).rejects.toThrow(`${file}: ${message}`);
});

describe("a fighter's script", () => {
  test("can take over the steering and the controls of a common state", async () => {
    const scene = await playWith(`return {
      states = { dash = function(self) self.vx = 20 * self.facing; return true end },
      controls = { crouch = function(self) if self:pressed("jump") then self:start("upSmash") end; return true end },
    }`);
    press(scene, 0, { move: RIGHT }, 2);
    expect(actorIn(scene, 0).body.vx).toBe(20);
    press(scene, 0, { move: { x: 0, y: -1 } });
    scene.run(30);
    expect(stateOf(scene, 0)).toBe("crouch");
    press(scene, 0, { jump: true });
    expect(stateOf(scene, 0)).toBe("upSmash");
  });

  test("that faults is reported with file and line and switched off, and the match goes on", async () => {
    const scene = await playWith(
      "return { states = {\n  jab = function(self)\n    self:start('jba2')\n  end } }",
    );
    press(scene, 0, { attack: true });
    scene.run(40);
    expect(scene.warnings).toEqual([
      expect.stringContaining(`${SCRIPT}:3: there is no state or move "jba2"; did you mean "jab2"?`),
    ]);
    press(scene, 0, { attack: true });
    expect([stateOf(scene, 0), scene.warnings.length]).toEqual(["jab", 1]);
  });

  test("that faults is named by the sync test", async () => {
    const loaded = await load({ [SCRIPT]: "return { states = { idle = function() error('oops') end } }" });
    expect(syncTest(loaded, { ticks: 200, players: 2 }).warnings).toEqual([
      expect.stringContaining(`${SCRIPT}:1: oops`),
    ]);
  });

  test("cannot put its fighter in the stage, flood the world or clamp a field", async () => {
    const scene = await playWith(`return { states = { jab = function(self)
      self:move(0, -1e9)
      self.vx, self.power, self.jumps = 0, 1e9, -1e9
      for _ = 1, 30 do self:add_child("fireball", 0, 9); self:cue("fire", 1e9, 0, 1e9) end
    end } }`);
    press(scene, 0, { attack: true }, 10);
    expect(actorIn(scene, 0).body.y).toBe(0);
    expect([...scene.world.query(Thing)]).toHaveLength(12);
    expect([scene.warnings, [...scene.misfits]]).toEqual([[], []]);
  });
});
