import { AnimationClip, Object3D, VectorKeyframeTrack } from "three";
import { expect, test } from "vitest";
import { Animator } from "./animator.ts";

/** A hand that rests at x = 7. Each clip lasts two seconds, and moves it ten metres from its own start. */
function rig() {
  const hand = Object.assign(new Object3D(), { name: "hand" });
  hand.position.x = 7;
  const clips = Object.entries({ idle: 0, jab: 100, burst: 200 }).map(([name, x]) => {
    const track = new VectorKeyframeTrack("hand.position", [0, 2], [x, 0, 0, x + 10, 0, 0]);
    return Object.assign(new AnimationClip(name, 2, [track]), { userData: { loop: name !== "burst" } });
  });
  const animator = new Animator(new Object3D().add(hand), [...clips, new AnimationClip("still", 1, [])]);
  const after =
    (method) =>
    (...args) => {
      animator[method](...args);
      return hand.position.x;
    };
  return { pose: after("pose"), play: after("play"), hold: after("hold") };
}

test("a new clip fades in from the held pose, however often a frame is drawn", () => {
  const { pose, hold } = rig();
  pose("idle", 0.4);
  hold();
  expect([pose("jab", 0.2, 0.5), pose("jab", 0.2, 0.5), pose("jab", 0.2)]).toEqual([53, 53, 102]);
});

test("a rollback may take the pose anywhere, even backward", () => {
  const { pose } = rig();
  expect([pose("jab", 0.9), pose("idle", 0.5), pose("jab", 0.4), pose("jab", 0.1)]).toEqual([
    109, 5, 104, 101,
  ]);
});

test("what a clip leaves alone is at rest, as is everything in a missing clip", () => {
  const { pose } = rig();
  expect([pose("jab", 1), pose("still", 1), pose("jab", 1), pose("defeat", 1)]).toEqual([110, 7, 110, 7]);
});

test("a clip that plays by itself loops, unless its extras say otherwise", () => {
  const { play } = rig();
  expect([play("idle", 5), play("burst", 1), play("burst", 5)]).toEqual([5, 205, 210]);
});
