import { testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import { actorIn, brawl, place, started } from "../rules/brawl.fixture.ts";
import { actorsOf, stageOf, Thing } from "../rules/index.ts";
import { pixelX, pixelY } from "./camera/framing.ts";
import { Lens } from "./camera/lens.ts";
import { castOf, includeBreaks, includeWarnings, KO_LINGER_TICKS, layoutOf } from "./cast.ts";

/** Nearer to a blast line than this, a fighter is meant to leave the picture. */
const DANGER_METRES = 3.5;

const entrantsIn = ({ world }) =>
  actorsOf(world).map((actor) => ({ actor, seat: actor.player.seat, side: actor.score.side, local: 1 }));

test.each([
  [2, 1280, 720],
  [4, 2560, 720],
  [8, 390, 800],
])(
  "through 25 seconds of %i bots at %i×%i, fighters stay in the picture and above the HUD",
  (bots, width, height) => {
    const scene = testWorld(brawl, { players: 0, bots, seed: 1 });
    const stage = layoutOf(stageOf(scene.world));
    const { left, right, bottom, top } = stage.blastLines;
    const viewport = { width, height, covered: { left: 0, right: 0, top: 0, bottom: 110 } };
    const lens = new Lens();
    let seen = 0;
    let cut = 0;
    scene.runUntil(() => {
      const entrants = entrantsIn(scene);
      const [{ shot }] = lens.follow(castOf(stage, entrants).box, viewport, 1 / 60).views;
      for (const { actor } of entrants) {
        const { body, kind } = actor;
        if (actor.is("out")) continue;
        if (Math.min(body.x - left, right - body.x, body.y - bottom, top - body.y) < DANGER_METRES) continue;
        const x = pixelX(shot, viewport, body.x);
        const head = pixelY(shot, viewport, body.y + kind.body.height);
        const feet = pixelY(shot, viewport, body.y);
        if (x > 0 && x < width && head > 0 && feet < height - viewport.covered.bottom) seen++;
        else cut++;
      }
      return scene.result ?? scene.world.tick > 1500;
    });
    expect(cut / (seen + cut)).toBeLessThan(0.01);
  },
);

test("the place of a KO is held for a moment, then let go", () => {
  const scene = started();
  const stage = layoutOf(stageOf(scene.world));
  place(scene, 0, 0);
  place(scene, 1, stage.blastLines.right + 1, 2);
  scene.runUntil(() => actorIn(scene, 1).is("out"));
  scene.run(KO_LINGER_TICKS);
  const held = castOf(stage, entrantsIn(scene));
  scene.run();
  const gone = castOf(stage, entrantsIn(scene));
  expect(held.box.right).toBeGreaterThan(stage.mainFloor.right + 3);
  expect(gone.box.right).toBeLessThan(stage.mainFloor.right);
  expect([held.locals.length, gone.locals.length]).toEqual([2, 1]);
});

test("a wave is in the picture while it gathers, however far it is from the fight", () => {
  const scene = started(["ember", "ember"], { stage: "harbour" });
  const { world } = scene;
  place(scene, 0, -1);
  place(scene, 1, 1);
  const reach = () => {
    const { box } = castOf(layoutOf(stageOf(world)), entrantsIn(scene));
    includeWarnings(box, world);
    return Math.max(-box.left, box.right);
  };
  const calm = reach();
  scene.runUntil(() => [...world.query(Thing)].length > 0);
  const [[, wave]] = world.query(Thing);
  expect(calm).toBeLessThan(Math.abs(wave.x));
  expect(reach()).toBeGreaterThan(Math.abs(wave.x) + 1);
  scene.runUntil(() => wave.animation !== 0);
  expect(reach()).toBe(calm);
});

test("a piece that breaks off is in the picture as it starts to fall, and is then let go", () => {
  const scene = started();
  const { world } = scene;
  const { terrain } = stageOf(world);
  place(scene, 0, -1);
  place(scene, 1, 1);
  const framed = () => {
    const { box } = castOf(layoutOf(stageOf(world)), entrantsIn(scene));
    includeBreaks(box, world);
    return box;
  };
  const calm = framed();
  for (const y of [0, -0.7, -1.4]) terrain.carve(world, 6.5, y, 0.9);
  scene.run(3);
  const [piece] = terrain.of(world).loose;
  expect(framed().right).toBeGreaterThan(piece.x + 2);
  expect(framed().bottom).toBeLessThan(piece.y - 2);
  scene.run(60);
  expect(framed()).toEqual(calm);
});
