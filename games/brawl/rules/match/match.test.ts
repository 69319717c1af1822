import { syncTest, testWorld } from "trifulca/testing";
import { describe, expect, test } from "vitest";
import { actorsOf } from "../actor.ts";
import {
  actorIn,
  brawl,
  duel,
  place,
  press,
  RIGHT,
  type Scene,
  started,
  stateOf,
  statesOver,
} from "../brawl.fixture.ts";
import { Rules } from "../choices.ts";
import { Fighter, Match } from "../components.ts";
import { Knockout } from "../effects.ts";
import { countdownOf, phaseOf, ticksLeftOf } from "../timing.ts";
import { tickOf } from "../world.ts";

const THREE = ["ember", "pip", "vela"];
const matchOf = ({ world }: Scene) => world.get(world.root, Match);

/** Takes a life from each of some seats in one tick, by another's blow if one is named. */
function fell(scene: Scene, seats: number[], by?: number) {
  for (const seat of seats) {
    const { fighter } = place(scene, seat, 40, 1);
    if (by !== undefined) fighter.lastHitBy = actorIn(scene, by).entity;
  }
  scene.run();
}

function finish(scene: Scene) {
  scene.runUntil(() => scene.result);
  return scene.result.places;
}

describe("the start", () => {
  test("nobody moves until 3, 2 and 1 have been counted", () => {
    const scene = testWorld(brawl, { players: 2 });
    const { body } = actorIn(scene, 0);
    const { x } = body;
    const counted = new Set();
    scene.hold(0, { move: RIGHT });
    while (phaseOf(matchOf(scene), scene.world.tick + 1) === "countdown") {
      counted.add(countdownOf(matchOf(scene), scene.world.tick));
      scene.run();
    }
    expect([[...counted], body.x]).toEqual([[3, 2, 1], x]);
    scene.run();
    expect(body.x).toBeGreaterThan(x);
  });

  test.each([...brawl.content.stages.keys()])(
    "eight random fighters start apart and on their feet on %s, two of each",
    (stage) => {
      const scene = started(Array(8).fill("random"), { stage, crates: true });
      const actors = actorsOf(scene.world);
      const { spawns } = brawl.content.stages.get(stage);
      expect(
        actors.map(({ body }) => [body.grounded, Math.round(body.x * 4), Math.round(body.y * 4)]),
      ).toEqual(spawns.map(([x, y]) => [true, Math.round(x * 4), Math.round(y * 4)]));
      expect(actors.filter(({ fighter }) => fighter.kind === "pip")).toHaveLength(2);
    },
  );
});

describe("a stock match", () => {
  test("a KO goes to the attacker, and the victim returns fresh, on a halo and briefly safe", () => {
    const scene = duel();
    actorIn(scene, 1).fighter.damage = 150;
    press(scene, 0, { smash: true });
    scene.runUntil(() => stateOf(scene, 1) === "out");
    expect(scene.effects(Knockout)).toMatchObject([{ seat: 1 }]);
    expect([actorIn(scene, 0).score.kos, actorIn(scene, 1).score.lives]).toEqual([1, 2]);
    expect(statesOver(scene, 1, 245)).toEqual(["out", "respawn", "fall"]);
    expect([actorIn(scene, 1).fighter.damage, actorIn(scene, 1).isIntangible]).toEqual([0, true]);
    scene.run(120);
    expect(actorIn(scene, 1).isIntangible).toBe(false);
  });

  test("places follow the order of elimination, and those who go out in one tick tie", () => {
    const scene = started([...THREE, "basalt"], { lives: 1 });
    fell(scene, [2]);
    fell(scene, [0, 3]);
    expect(finish(scene)).toEqual([[1], [0, 3], [2]]);
    expect(stateOf(scene, 1)).toBe("victory");
  });

  test("a winner who was falling to its own end celebrates on the stage", () => {
    const scene = started(undefined, { lives: 1 });
    place(scene, 0, 14, -5);
    fell(scene, [1]);
    expect([finish(scene), stateOf(scene, 0)]).toEqual([[[0], [1]], "victory"]);
  });

  test("it goes on when one of three leaves, and the last to stay wins, even by leaving then", () => {
    const scene = started(THREE);
    scene.leave(0);
    scene.run(200);
    expect(scene.result).toBeUndefined();
    scene.leave(1);
    scene.run(2);
    scene.leave(2);
    expect(finish(scene)).toEqual([[2]]);
  });

  test("a late joiner gets no more lives than anyone has had, and only watches once that is one", () => {
    const scene = started();
    fell(scene, [0]);
    scene.join("Late");
    scene.run();
    expect([actorIn(scene, 2).score.lives, stateOf(scene, 2)]).toEqual([2, "respawn"]);
    fell(scene, [2]);
    scene.join("Later");
    scene.run();
    expect(scene.world.has(scene.world.player(3).entity, Fighter)).toBe(false);
  });
});

describe("a team match", () => {
  const teamed = (teams, lives = 1) =>
    testWorld(brawl, {
      players: teams.length,
      options: { teams: true, lives },
      picks: teams.map((team) => ({ team })),
    });

  test.each([
    [
      ["any", "any", "any", "any"],
      [0, 1, 0, 1],
    ],
    [
      ["red", "red", "any", "green"],
      [0, 0, 1, 3],
    ],
    [
      ["blue", "blue", "blue"],
      [1, 1, 0],
    ],
  ])("picks of %j give the sides %j", (teams, sides) => {
    expect(actorsOf(teamed(teams).world).map(({ score }) => score.side)).toEqual(sides);
  });

  test("is won by a whole team, its fallen too", () => {
    const scene = teamed(["any", "any", "any", "any"]);
    scene.run(130);
    for (const seat of [0, 1, 3]) fell(scene, [seat]);
    expect(finish(scene)).toEqual([
      [0, 2],
      [1, 3],
    ]);
  });
});

describe("a timed match", () => {
  const timed = () => started(THREE, { mode: "timed", minutes: 1, lives: 1 });
  const left = ({ world }: Scene) =>
    ticksLeftOf(world.get(world.root, Match), world.get(world.root, Rules), world.tick);

  test("costs no lives, and ranks by KOs less falls when its minute is up", () => {
    const scene = timed();
    for (const _ of [1, 2]) fell(scene, [0], 2);
    scene.runUntil(() => matchOf(scene).endTick);
    expect([scene.world.tick - matchOf(scene).startTick, left(scene)]).toEqual([3600, 0]);
    expect(finish(scene)).toEqual([[2], [1], [0]]);
  });

  test("settles a tie by sudden death among the leaders", () => {
    const scene = timed();
    fell(scene, [0]);
    scene.runUntil(() => matchOf(scene).suddenDeathTick);
    expect([
      stateOf(scene, 0),
      actorIn(scene, 1).fighter.damage,
      countdownOf(matchOf(scene), scene.world.tick),
    ]).toEqual(["out", 300, 3]);
    scene.run(200);
    fell(scene, [2]);
    expect(finish(scene)).toEqual([[1], [2], [0]]);
  });
});

describe("training", () => {
  test("never ends, and costs no lives", () => {
    const scene = started(undefined, { mode: "training", lives: 1 });
    for (const _ of [1, 2, 3]) fell(scene, [1]);
    scene.run(300);
    expect([scene.result, stateOf(scene, 1)]).toEqual([undefined, "idle"]);
  });

  test("pauses, and a match made of single steps is the same as one that ran", () => {
    const [ran, stepped] = [1, 2].map(() => duel("ember", "pip", 3, { mode: "training", stage: "foundry" }));
    press(ran, 0, { special: true }, 40);
    press(stepped, 1, { pause: true });
    const clock = tickOf(stepped.world);
    stepped.run(50);
    expect(tickOf(stepped.world)).toBe(clock);
    for (let count = 0; count < 40; count++) {
      // The press comes while the match stands still, and must count at the next step.
      stepped.hold(0, { special: true });
      stepped.run(3);
      press(stepped, 1, { step: true });
    }
    const picture = (scene) =>
      actorsOf(scene.world).map(({ body, fighter, state, ticks }) => [
        body.toJSON(),
        fighter.damage,
        state.name,
        ticks,
      ]);
    expect(actorIn(ran, 1).fighter.damage).toBeGreaterThan(0);
    expect(picture(stepped)).toEqual(picture(ran));
    press(stepped, 1, { pause: true });
    stepped.run(9);
    expect(tickOf(stepped.world)).toBe(tickOf(ran.world) + 10);
  });

  test("is the only mode that can be paused", () => {
    const scene = started();
    press(scene, 0, { pause: true, step: true }, 5);
    expect(tickOf(scene.world)).toBe(scene.world.tick);
  });
});

const everyPair = [...brawl.content.fighters.keys()].flatMap((fighter) =>
  [...brawl.content.stages.keys()].map((stage) => [fighter, stage]),
);

test.each(everyPair)(
  "every tick of %s on %s rolls back, and no field is clamped",
  (fighter, stage) => {
    const ticks = process.env.SOAK ? 10_000 : 450;
    const report = syncTest(brawl, {
      ticks,
      options: { stage, mode: "stock" },
      picks: Array(4).fill({ fighter, level: "hard" }),
    });
    expect(report).toMatchObject({ ticks, mismatches: 0, firstMismatch: undefined });
    expect([report.misfits, report.warnings]).toEqual([{}, []]);
  },
  600_000,
);
