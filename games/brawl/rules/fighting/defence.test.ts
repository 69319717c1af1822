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
  stateOf,
  statesOver,
  UP,
} from "../brawl.fixture.ts";
import { FULL_SHIELD } from "../components.ts";
import { Hit } from "../effects.ts";
import { shieldRadius } from "./defence.ts";
import { launch } from "./knockback.ts";

describe("a shield", () => {
  test("takes a blow in place of its fighter, shrinks, and mends", () => {
    const scene = duel();
    const full = shieldRadius(actorIn(scene, 1));
    scene.hold(1, { shield: true });
    press(scene, 0, { smash: true });
    expect(statesOver(scene, 1, 45)).toEqual(["shield", "shieldStun", "shield"]);
    expect(actorIn(scene, 1).fighter.damage).toBe(0);
    expect(shieldRadius(actorIn(scene, 1))).toBeLessThan(full * 0.75);
    scene.hold(1, {});
    expect(statesOver(scene, 1, 400)).toEqual(["shield", "unshield", "idle"]);
    expect(actorIn(scene, 1).shield).toBe(FULL_SHIELD);
  });

  test("breaks when held for about four seconds, and leaves its fighter open", () => {
    const scene = duel();
    scene.hold(1, { shield: true });
    expect(scene.runUntil(() => stateOf(scene, 1) === "dizzy")).toBeCloseTo(250, -1);
    scene.run(60);
    press(scene, 0, { attack: true });
    scene.run(6);
    expect(actorIn(scene, 1).fighter.damage).toBeGreaterThan(0);
  });

  test("that is worn breaks under a blow", () => {
    const scene = duel("ember", "ember", 0.9);
    actorIn(scene, 1).shield = 14;
    scene.hold(1, { shield: true });
    press(scene, 0, { smash: true });
    scene.run(20);
    expect([stateOf(scene, 1), scene.effects(Hit)[0].outcome]).toEqual(["dizzy", "shieldBreak"]);
  });

  test.each<[Held, string]>([
    [{ move: RIGHT }, "rollForward"],
    [{ move: LEFT }, "rollBack"],
    [{ move: DOWN }, "spotDodge"],
    [{ jump: true }, "jumpSquat"],
    [{ attack: true }, "grab"],
    [{ move: UP, smash: true }, "upSmash"],
    [{ move: UP, special: true }, "upSpecial"],
  ])("is left by %j for %s", (input, state) => {
    const scene = duel("ember", "ember", 6);
    press(scene, 0, { shield: true }, 10);
    press(scene, 0, { shield: true, ...input });
    expect(stateOf(scene, 0)).toBe(state);
  });
});

describe("a dodge", () => {
  test.each([
    [4, false],
    [-6, true],
  ])("on the spot, begun %i ticks after a smash, is hit: %s", (delay, isHit) => {
    const scene = duel();
    const steps = [
      () => press(scene, 0, { smash: true }),
      () => press(scene, 1, { shield: true, move: DOWN }, 2),
    ];
    if (delay < 0) steps.reverse();
    steps[0]();
    scene.run(Math.abs(delay));
    steps[1]();
    scene.run(30);
    expect(actorIn(scene, 1).fighter.damage > 0).toBe(isHit);
  });

  test("rolls through a fighter, and stops at an edge", () => {
    const scene = duel("ember", "basalt", 1);
    const { body } = actorIn(scene, 0);
    press(scene, 0, { shield: true, move: RIGHT }, 2);
    scene.run(32);
    expect(body.x).toBeGreaterThan(actorIn(scene, 1).body.x + 0.8);
    place(scene, 0, 7.5);
    press(scene, 0, { shield: true, move: RIGHT }, 2);
    scene.run(32);
    expect(body.grounded).toBe(true);
  });
});

describe("a tumble into the floor", () => {
  /** It would hit the floor about 34 ticks on. */
  function tumbling() {
    const scene = duel("ember", "ember", -6);
    launch(place(scene, 0, 0, 0.5), 100, Math.PI / 2);
    Object.assign(actorIn(scene, 0).body, { launchY: 0, vy: 11 });
    return scene;
  }

  test.each<[number[], Held, string]>([
    [[], {}, "knockdown"],
    [[25], {}, "tech"],
    [[25], { move: RIGHT }, "rollForward"],
    [[5], {}, "knockdown"],
    [[5, 15, 25, 30], {}, "knockdown"],
  ])("with shield pressed on ticks %j and %j held ends in %s", (presses, held, state) => {
    const scene = tumbling();
    for (let tick = 0; stateOf(scene, 0) === "tumble"; tick++)
      press(scene, 0, { ...held, shield: presses.includes(tick) });
    expect(stateOf(scene, 0)).toBe(state);
  });

  test.each<[Held, string]>([
    [{ move: UP }, "getUp"],
    [{ move: LEFT }, "rollBack"],
    [{ attack: true }, "getUpAttack"],
  ])("is got up from by %j with %s", (input, state) => {
    const scene = tumbling();
    scene.runUntil(() => stateOf(scene, 0) === "knockdown");
    scene.run(20);
    press(scene, 0, input);
    expect(stateOf(scene, 0)).toBe(state);
  });

  test("is teched off a wall too, with no bounce", () => {
    const scene = duel();
    const actor = place(scene, 0, 11.5, -1.3);
    launch(actor, 120, Math.PI);
    press(scene, 0, { shield: true });
    scene.runUntil(() => stateOf(scene, 0) !== "tumble", 15);
    expect([actor.body.launchX, actorIn(scene, 0).isIntangible]).toEqual([0, true]);
  });
});

describe("a grab", () => {
  function held(victimHolds: Held = {}) {
    const scene = duel("ember", "ember", 0.9);
    scene.hold(1, victimHolds);
    press(scene, 0, { grab: true });
    scene.runUntil(() => stateOf(scene, 1) === "held", 15);
    scene.run(9);
    return scene;
  }

  test.each<[Held["move"], string, (body) => boolean]>([
    [RIGHT, "forwardThrow", ({ launchX }) => launchX > 3],
    [LEFT, "backThrow", ({ launchX }) => launchX < -3],
    [UP, "upThrow", ({ launchX, launchY }) => launchY > Math.abs(launchX)],
    [DOWN, "downThrow", ({ launchY }) => launchY > 0],
  ])("beats a shield, and %j is %s", (move, name, flies) => {
    const scene = held({ shield: true });
    press(scene, 0, { move });
    expect(stateOf(scene, 0)).toBe(name);
    scene.runUntil(() => actorIn(scene, 1).isStunned, 60);
    expect(flies(actorIn(scene, 1).body)).toBe(true);
  });

  test("holds through a pummel, and a throw can follow at once", () => {
    const scene = held();
    press(scene, 0, { attack: true });
    scene.runUntil(() => stateOf(scene, 0) === "holding");
    expect([stateOf(scene, 1), actorIn(scene, 1).fighter.damage > 0]).toEqual(["held", true]);
    press(scene, 0, { move: UP });
    expect(stateOf(scene, 0)).toBe("upThrow");
  });

  test("ends by itself, and sooner for one who struggles", () => {
    const [calm, wild] = [held(), held()];
    const calmTicks = calm.runUntil(() => stateOf(calm, 1) !== "held");
    let wildTicks = 0;
    while (stateOf(wild, 1) === "held") press(wild, 1, { attack: wildTicks++ % 6 === 0 });
    expect(wildTicks).toBeLessThan(calmTicks * 0.65);
    calm.run(60);
    expect([stateOf(calm, 0), stateOf(calm, 1)]).toEqual(["idle", "idle"]);
  });

  test("lets go when the holder is hit or leaves, and two at once both miss", () => {
    for (const free of [(scene) => launch(actorIn(scene, 0), 50, 2), (scene) => scene.leave(0)]) {
      const scene = held();
      free(scene);
      scene.run(2);
      expect(stateOf(scene, 1)).not.toBe("held");
    }
    const scene = duel("ember", "ember", 0.9);
    scene.hold(1, { grab: true });
    press(scene, 0, { grab: true });
    expect(statesOver(scene, 0, 40)).toEqual(["grab", "hurt", "idle"]);
  });
});
