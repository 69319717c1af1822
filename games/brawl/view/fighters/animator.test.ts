import { AnimationClip, NumberKeyframeTrack, Object3D } from "three";
import { expect, test } from "vitest";
import { Animator } from "./animator.ts";

/** Each clip moves x by one metre a tick, from its own start. */
function rig() {
  const root = new Object3D();
  const clips = Object.entries({ idle: 0, jab: 100, hurt: 200 }).map(
    ([name, x]) => new AnimationClip(name, 1, [new NumberKeyframeTrack(".position[x]", [0, 1], [x, x + 60])]),
  );
  const animator = new Animator(root, clips);
  return (...pose: Parameters<Animator["pose"]>): number => {
    animator.pose(...pose);
    return root.position.x;
  };
}

test("a new clip fades in from the last pose", () => {
  const pose = rig();
  pose("idle", 11);
  expect(pose("jab", 1)).toBeCloseTo((11 + 101) / 2);
  expect(pose("jab", 2)).toBeCloseTo(102);
});

test("rollbacks may take the pose anywhere, even back to the clip that is fading out", () => {
  const pose = rig();
  pose("idle", 30);
  pose("jab", 1);
  expect(pose("idle", 32)).toBeCloseTo(32);
  expect(pose("hurt", 9)).toBeCloseTo(209);
  expect(pose("hurt", 4)).toBeCloseTo(204);
});

test("the last pose is held, and a missing clip stands idle", () => {
  const pose = rig();
  expect(pose("jab", 500)).toBeCloseTo(160);
  expect(pose("defeat", 5)).toBeCloseTo(5);
});
