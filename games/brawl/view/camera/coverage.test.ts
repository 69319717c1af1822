import { testWorld } from "trifulca/testing";
import { afterEach, expect, test, vi } from "vitest";
import { actorIn, brawl } from "../../rules/brawl.fixture.ts";
import { stageOf } from "../../rules/index.ts";
import { pixelX, pixelY } from "./framing.ts";
import { Lens } from "./lens.ts";
import { fightBox } from "./subjects.ts";

/** Nearer to a blast line than this, a fighter is meant to leave the picture. */
const DANGER_METRES = 3.5;

afterEach(() => vi.unstubAllGlobals());

test.each([
  [2, 1280, 720],
  [4, 2560, 720],
  [8, 390, 800],
])(
  "through a match of %i bots at %i×%i, fighters stay in the picture and above the HUD",
  (bots, width, height) => {
    vi.stubGlobal("matchMedia", () => ({ matches: true }));
    const scene = testWorld(brawl, { players: 0, bots, seed: 1 });
    const actors = scene.world.players.map(({ seat }) => actorIn(scene, seat));
    const stage = stageOf(scene.world);
    const { left, right, bottom, top } = stage.blastLines;
    const viewport = { width, height, covered: { left: 0, right: 0, top: 0, bottom: 110 } };
    const lens = new Lens();
    let seen = 0;
    let cut = 0;
    scene.runUntil(() => {
      lens.follow(fightBox(stage, actors, scene.world.tick), viewport, 1 / 60);
      for (const { body, kind } of actors) {
        if (Math.min(body.x - left, right - body.x, body.y - bottom, top - body.y) < DANGER_METRES) continue;
        const x = pixelX(lens.shot, viewport, body.x);
        const head = pixelY(lens.shot, viewport, body.y + kind.body.height);
        const feet = pixelY(lens.shot, viewport, body.y);
        if (x > 0 && x < width && head > 0 && feet < height - viewport.covered.bottom) seen++;
        else cut++;
      }
      return scene.result;
    });
    expect(cut / (seen + cut)).toBeLessThan(0.01);
  },
);
