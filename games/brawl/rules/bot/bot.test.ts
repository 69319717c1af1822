import { expect, test } from "vitest";
import { actorIn, brawl, place } from "../brawl.fixture.ts";
import { playBots, startBots } from "./bouts.fixture.ts";

const FIGHTERS = [...brawl.content.fighters.keys()];
const STAGES = [...brawl.content.stages.keys()];

test.each([
  ["hard", "normal"],
  ["normal", "easy"],
])("%s beats %s in most duels of like fighters", (better, worse) => {
  const wins = FIGHTERS.flatMap((fighter, index) =>
    [0, 1].map((seat) => {
      const picks = [0, 1].map((at) => ({ fighter, level: at === seat ? better : worse }));
      const options = { stage: STAGES[(index + seat) % STAGES.length], lives: 2, crates: false };
      return playBots(picks, options, index * 2 + seat).winners.includes(seat);
    }),
  );
  expect(wins.filter(Boolean).length).toBeGreaterThanOrEqual(6);
});

test.each(["easy", "normal", "hard"])("every fighter finds its way back to the stage on %s", (level) => {
  for (const fighter of FIGHTERS) {
    for (const side of [-1, 1]) {
      const picks = [
        { fighter, level },
        { fighter, level: "still" },
      ];
      const scene = startBots(picks, { stage: "skyruin", crates: false, hazards: false }, 1);
      scene.run(240);
      place(scene, 0, side * 12, -0.5);
      scene.runUntil(() => actorIn(scene, 0).body.grounded || actorIn(scene, 0).is("out"));
      expect(actorIn(scene, 0).state.name, `${fighter} from ${side}`).not.toBe("out");
    }
  }
});

test("in a free-for-all the opponents shield, grab, take ledges and keep their hands busy", () => {
  const picks = FIGHTERS.map((fighter) => ({ fighter, level: "hard" }));
  const match = playBots(picks, { stage: "harbour" }, 5);
  expect(match).toMatchObject({ ended: true, faults: [] });
  const states = [...match.states.keys()].map((key) => key.split(".")[1]);
  expect(states).toEqual(expect.arrayContaining(["shield", "grab", "ledgeHang", "upSpecial"]));
  expect(match.inputChangesPerSecond).toBeGreaterThan(8);
});
