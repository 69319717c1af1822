import { describe, expect, test } from "vitest";
import {
  actorIn,
  DOWN,
  duel,
  type Held,
  LEFT,
  place,
  press,
  RIGHT,
  started,
  stateOf,
  statesOver,
  UP,
} from "../brawl.fixture.ts";

/** Ember alone in the middle, with the other out of her way. */
function alone(x = 0, y = 0) {
  const scene = started();
  place(scene, 1, -7.5);
  place(scene, 0, x, y).face(1);
  const { body, kind } = actorIn(scene, 0);
  return { scene, body, kind };
}

function peakOf({ scene, body }) {
  let peak = body.y;
  scene.runUntil(() => {
    peak = Math.max(peak, body.y);
    return body.vy < 0;
  }, 120);
  return peak;
}

describe("on the ground", () => {
  test("a dash begins in the tick of the press, becomes a run, and ends in a skid", () => {
    const { scene, body, kind } = alone(-5);
    scene.hold(0, { move: RIGHT });
    scene.run();
    expect(body.vx).toBeGreaterThan(kind.ground.speed * 0.8);
    expect(statesOver(scene, 0, 20)).toEqual(["dash", "run"]);
    expect(body.vx).toBe(kind.ground.speed);
    scene.hold(0, {});
    expect(statesOver(scene, 0, 20)).toEqual(["run", "skid", "idle"]);
  });

  test("a dash reverses at once, and a run only after braking", () => {
    const ticksToReverse = (ticks) => {
      const { scene, body } = alone(-3);
      press(scene, 0, { move: RIGHT }, ticks);
      scene.hold(0, { move: LEFT });
      return scene.runUntil(() => body.vx < -5);
    };
    expect(ticksToReverse(8)).toBe(1);
    expect(ticksToReverse(25)).toBeGreaterThan(5);
  });

  test.each<[Held, string]>([
    [{ move: { x: 0.4, y: 0 } }, "walk"],
    [{ move: RIGHT, walk: true }, "walk"],
    [{ move: { x: 0.15, y: 0 } }, "idle"],
  ])("%j is %s", (input, state) => {
    const { scene, body, kind } = alone();
    press(scene, 0, input, 20);
    expect(stateOf(scene, 0)).toBe(state);
    expect(body.vx).toBeLessThanOrEqual(kind.ground.walkSpeed + 1 / 32);
  });

  test.each<Held>([{}, { move: RIGHT, attack: true }, { move: RIGHT, smash: true }])(
    "a run that ends in %j stops at the edge",
    (input) => {
      const { scene, body } = alone(3);
      scene.hold(0, { move: RIGHT });
      scene.runUntil(() => body.x > 8.1);
      press(scene, 0, input);
      scene.run(70);
      expect(body.grounded).toBe(true);
    },
  );

  test("a tap of down drops through a platform, but not through the island", () => {
    const { scene, body } = alone(4, 2.6);
    scene.run(20);
    expect(body.y).toBeCloseTo(2.4, 1);
    for (const _ of [1, 2]) {
      press(scene, 0, { move: DOWN }, 2);
      scene.run(60);
      expect(body.y).toBeCloseTo(0, 1);
    }
  });
});

describe("jumping", () => {
  test.each([1, 3, 6])("a tap of %i ticks is a short hop", (ticks) => {
    const ember = alone();
    press(ember.scene, 0, { jump: true }, ticks);
    expect(peakOf(ember)).toBeCloseTo(ember.kind.jump.shortHeight, 1);
  });

  test.each(["basalt", "ember", "pip", "vela"])(
    "%s's full hop clears a side platform, and then come its air jumps",
    (name) => {
      const scene = duel(name, "ember", -6);
      const { body, kind } = actorIn(scene, 0);
      scene.hold(0, { jump: true });
      scene.run(8);
      expect(Math.abs(peakOf({ scene, body }) - kind.jump.fullHeight)).toBeLessThan(0.1);
      expect(kind.jump.fullHeight).toBeGreaterThan(2.5);
      let jumps = 0;
      for (let count = 0; count < 4; count++) {
        press(scene, 0, {}, 3);
        press(scene, 0, { jump: true });
        if (stateOf(scene, 0) === "doubleJump" && actorIn(scene, 0).ticks === 0) jumps++;
      }
      expect(jumps).toBe(kind.jump.airJumps);
    },
  );

  test("down falls fast, but aiming an aerial down does not", () => {
    const fallSpeedAfter = (input) => {
      const { scene, body } = alone(-7, 12);
      scene.run(5);
      press(scene, 0, input, 2);
      scene.run(8);
      return -body.vy;
    };
    expect(fallSpeedAfter({ move: DOWN })).toBe(18);
    expect(fallSpeedAfter({ move: DOWN, attack: true })).toBeLessThanOrEqual(11.5);
  });

  test("an air dodge into the ground slides, and there is one to an airtime", () => {
    const { scene, body } = alone();
    press(scene, 0, { jump: true }, 2);
    press(scene, 0, { shield: true, move: { x: 1, y: -0.5 } }, 5);
    expect(stateOf(scene, 0)).toBe("land");
    scene.run(30);
    expect(body.x).toBeGreaterThan(1.5);

    place(scene, 0, -7, 13);
    press(scene, 0, { shield: true });
    expect(statesOver(scene, 0, 36)).toEqual(["airDodge", "fall"]);
    press(scene, 0, { shield: true });
    expect(stateOf(scene, 0)).toBe("fall");
  });
});

describe("choosing a move", () => {
  test.each<[Held, string, string]>([
    [{ attack: true }, "jab", "neutralAir"],
    [{ attack: true, move: RIGHT }, "sideTilt", "forwardAir"],
    [{ attack: true, move: LEFT }, "sideTilt", "backAir"],
    [{ attack: true, move: UP }, "upTilt", "upAir"],
    [{ attack: true, move: DOWN }, "downTilt", "downAir"],
    [{ smash: true }, "sideSmash", "neutralAir"],
    [{ smash: true, move: UP }, "upSmash", "upAir"],
    [{ strike: DOWN }, "downSmash", "downAir"],
    [{ strike: LEFT, move: RIGHT }, "sideSmash", "backAir"],
    [{ special: true }, "neutralSpecial", "neutralSpecial"],
    [{ special: true, move: LEFT }, "sideSpecial", "sideSpecial"],
    [{ special: true, move: { x: 1, y: 1 } }, "upSpecial", "upSpecial"],
    [{ special: true, move: DOWN }, "downSpecial", "downSpecial"],
    [{ grab: true }, "grab", "neutralAir"],
    [{ attack: true, shield: true }, "grab", "neutralAir"],
  ])("%j is %s, and in the air %s", (input, ...moves) => {
    const made = [0, 9].map((y) => {
      const { scene } = alone(0, y);
      press(scene, 0, input);
      return stateOf(scene, 0);
    });
    expect(made).toEqual(moves);
  });

  test.each([
    [2, "sideTilt"],
    [10, "dashAttack"],
  ])("attack %i ticks after a sideways key is %s", (ticks, move) => {
    const { scene } = alone();
    press(scene, 0, { move: RIGHT }, ticks);
    press(scene, 0, { move: RIGHT, attack: true });
    expect(stateOf(scene, 0)).toBe(move);
  });

  test.each([
    ["attack", "upTilt"],
    ["smash", "upSmash"],
    ["special", "upSpecial"],
  ])("a direction that comes two ticks after %s still makes it %s", (button, move) => {
    const { scene } = alone();
    press(scene, 0, { [button]: true }, 2);
    press(scene, 0, { [button]: true, move: UP });
    expect(stateOf(scene, 0)).toBe(move);
  });

  test.each([
    [6, "jumpSquat"],
    [7, "idle"],
  ])("a press %i ticks before a move ends leads to %s", (early, state) => {
    const { scene } = alone();
    press(scene, 0, { attack: true, move: UP });
    scene.run(actorIn(scene, 0).state.ticks - early - 1);
    press(scene, 0, { jump: true });
    scene.run(early);
    expect(stateOf(scene, 0)).toBe(state);
  });

  test("jump and attack together make a rising aerial, and landing in one costs its lag", () => {
    const { scene } = alone();
    press(scene, 0, { jump: true, attack: true });
    expect(statesOver(scene, 0, 4)).toEqual(["jumpSquat", "neutralAir"]);

    place(scene, 0, 0, 0.6);
    press(scene, 0, { attack: true, move: RIGHT });
    const { landingLagTicks } = actorIn(scene, 0).state.move;
    scene.runUntil(() => stateOf(scene, 0) === "land");
    expect(scene.runUntil(() => stateOf(scene, 0) === "idle")).toBe(landingLagTicks);
  });
});

describe("bodies", () => {
  test("a crowd on one spot spreads out", () => {
    const scene = started(["ember", "basalt", "pip", "vela"]);
    const bodies = [0, 1, 2, 3].map((seat) => place(scene, seat, 0).body);
    scene.run(120);
    const xs = bodies.map(({ x }) => x).sort((a, b) => a - b);
    for (let index = 1; index < 4; index++) expect(xs[index] - xs[index - 1]).toBeGreaterThan(0.55);
  });

  test("walking into a fighter pushes it to the edge, but not over", () => {
    const scene = started();
    place(scene, 0, 6);
    const { body } = place(scene, 1, 7);
    press(scene, 0, { move: { x: 0.4, y: 0 } }, 100);
    expect(body.x).toBeGreaterThan(8);
    expect(body.grounded).toBe(true);
  });
});
