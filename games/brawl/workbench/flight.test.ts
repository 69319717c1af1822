import { testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import { actorIn, brawl, duel } from "../rules/brawl.fixture.ts";
import { flightOf, koPercentOf } from "./flight.ts";

function rehearse(options, picks) {
  const scene = testWorld(brawl, { players: picks.length, options, picks });
  return { world: scene.world, step: () => scene.run() };
}

const stateOf = (move) => brawl.content.fighters.get("ember").statesByName.get(move);
const strikeOf = (move, victim) => ({
  blow: stateOf(move).move.hitboxes[0],
  power: 1,
  victim,
  stage: "skyruin",
  x: 1,
});

/** Ember really makes the move, on a victim a metre away. Gives the victim's path while it is stunned. */
function played(move, victim, percent) {
  const scene = duel("ember", victim, 1);
  const { body, fighter, score } = actorIn(scene, 1);
  fighter.damage = percent;
  actorIn(scene, 0).enter(stateOf(move));
  scene.runUntil(() => fighter.damage > percent, 60);
  const path = [{ x: body.x, y: body.y }];
  while (actorIn(scene, 1).isStunned) {
    scene.run();
    if (!actorIn(scene, 1).isFrozen) path.push({ x: body.x, y: body.y });
  }
  scene.runUntil(() => body.launchX === 0 && body.launchY === 0, 300);
  return { path, isKo: score.falls === 1 };
}

test.each([
  ["jab", "ember", 0],
  ["sideTilt", "basalt", 80],
  ["sideSmash", "pip", 40],
  ["sideSmash", "vela", 150],
])("the preview of %s on %s at %i percent is the path of a real match", (move, victim, percent) => {
  const real = played(move, victim, percent);
  const { path, stunnedSteps, isKo } = flightOf(rehearse, { ...strikeOf(move, victim), percent });
  expect([path.slice(0, stunnedSteps + 1), isKo]).toEqual([real.path, real.isKo]);
});

test("a blow knocks out from the damage that is given for it, sooner if the victim is light or the blow charged", () => {
  const koOf = (victim, power = 1) => koPercentOf(rehearse, { ...strikeOf("sideSmash", victim), power });
  const least = koOf("ember");
  expect([least - 1, least].map((percent) => played("sideSmash", "ember", percent).isKo)).toEqual([
    false,
    true,
  ]);
  expect([koOf("pip") < least, koOf("basalt") > least, koOf("ember", 1.4) < least]).toEqual([
    true,
    true,
    true,
  ]);
  expect(koPercentOf(rehearse, strikeOf("jab", "ember"))).toBeUndefined();
});
