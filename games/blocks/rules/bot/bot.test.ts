import { testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import { blocks, partsOf, withMap } from "../blocks.fixture.ts";

test.each(["3-going-places", "commons"])(
  "in %s, a bot changes its input eight times a second or more",
  (level) => {
    const play = testWorld(blocks, { players: 0, bots: 1, options: { level } });
    const { input, lastInput } = play.world.player(0);
    for (let second = 0; second < 10; second++) {
      let changes = 0;
      for (let tick = 0; tick < 60; tick++) {
        play.run();
        if (JSON.stringify(input) !== JSON.stringify(lastInput)) changes++;
      }
      expect(changes).toBeGreaterThanOrEqual(8);
    }
  },
);

test("with no route, a bot gets over walls to the exit", async () => {
  const loaded = await withMap((map) => [
    map.ground(0, 200, 4),
    map.spawn(5, 4),
    map.wall(20, 4, 22, 6.5),
    map.exit(40, 4),
  ]);
  const play = testWorld(loaded, { players: 0, bots: 1 });
  play.runUntil(() => play.result, 120 * 60);
  expect(partsOf(play.world).state).toBe("home");
});
