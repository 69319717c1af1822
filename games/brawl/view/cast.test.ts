import { testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import { actorIn, brawl } from "../rules/brawl.fixture.ts";
import { stageOf } from "../rules/index.ts";
import { pixelX, pixelY } from "./camera/framing.ts";
import { Lens } from "./camera/lens.ts";
import { castOf, KO_LINGER_TICKS } from "./cast.ts";

/** Nearer to a blast line than this, a fighter is meant to leave the picture. */
const DANGER_METRES = 3.5;

test.each([
  [2, 1280, 720],
  [4, 2560, 720],
  [8, 390, 800],
])(
  "through a match of %i bots at %i×%i, fighters stay in the picture and above the HUD",
  (bots, width, height) => {
    const scene = testWorld(brawl, { players: 0, bots, seed: 1 });
    const actors = scene.world.players.map(({ seat }) => actorIn(scene, seat));
    const stage = stageOf(scene.world);
    const { left, right, bottom, top } = stage.blastLines;
    const viewport = { width, height, covered: { left: 0, right: 0, top: 0, bottom: 110 } };
    const lens = new Lens();
    let seen = 0;
    let cut = 0;
    scene.runUntil(() => {
      const [{ shot }] = lens.follow(castOf(stage, actors, scene.world.tick).box, viewport, 1 / 60).views;
      for (const { body, kind } of actors) {
        if (Math.min(body.x - left, right - body.x, body.y - bottom, top - body.y) < DANGER_METRES) continue;
        const x = pixelX(shot, viewport, body.x);
        const head = pixelY(shot, viewport, body.y + kind.body.height);
        const feet = pixelY(shot, viewport, body.y);
        if (x > 0 && x < width && head > 0 && feet < height - viewport.covered.bottom) seen++;
        else cut++;
      }
      return scene.result;
    });
    expect(cut / (seen + cut)).toBeLessThan(0.01);
  },
);

test("the place of a KO is held for a moment, then let go", () => {
  const stage = {
    mainFloor: { left: -8, right: 8, y: 0 },
    blastLines: { left: -18, right: 18, bottom: -8, top: 14 },
  };
  const at = (seat, x, action) => ({
    seat,
    local: true,
    body: { x, y: 0, vx: 0, vy: 0, launchX: 0, launchY: 0 },
    fighter: { action, sinceTick: 0, frozenUntilTick: 0 },
    kind: { body: { height: 1.6 }, air: { gravity: 40 } },
  });
  const [held, gone] = [0, 1].map((late) =>
    castOf(stage, [at(0, 0, "idle"), at(1, 18, "out")], KO_LINGER_TICKS + late),
  );
  expect(held.box.right).toBeGreaterThan(15);
  expect(gone.box.right).toBeLessThan(8);
  expect([held.locals.length, gone.locals.length]).toEqual([2, 1]);
});
