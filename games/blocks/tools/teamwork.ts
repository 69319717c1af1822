/** How two players take each level's shortcut. */
import type { Actor, Script } from "./actor.ts";
import type { Pair } from "./sketch.ts";

type Teamwork = (first: Actor, second: Actor) => [Script, Script];

function* inTurn(...steps: (() => Script)[]): Script {
  for (const step of steps) yield* step();
}

/** One stands under the shelf at `x`, and the other climbs to its lever. `boosts` has the lower jump too. */
function perch(
  approach: Pair[],
  [x, floor]: Pair,
  onward: (actor: Actor) => Script,
  boosts = false,
): Teamwork {
  const spot: Pair = [x - 1.25, floor];
  return (upper, lower) => [
    inTurn(
      () => upper.go(...approach, spot),
      () => upper.mount(lower),
      () => upper.hold(boosts ? 19 : 0, {}),
      () => upper.leapTo(x + 1.75),
      () => upper.go([x - 0.75, floor]),
      () => onward(upper),
    ),
    inTurn(
      () => lower.go(...approach, spot),
      () => lower.until(() => upper.hasMounted),
      () => lower.hold(boosts ? 24 : 2, { jump: boosts }),
      () => onward(lower),
    ),
  ];
}

const plates: Teamwork = (holder, runner) => [
  inTurn(
    () => holder.go([13.5, 6], [40, 4]),
    () => holder.until(() => runner.x > 55),
    () => holder.go([76, 4]),
    () => holder.until(() => runner.x > 106),
    () => holder.finishFrom(82),
  ),
  inTurn(
    () => runner.go([13.5, 6], [58, 4]),
    () => runner.until(() => holder.x > 47),
    () => runner.go([83, 4], [90.5, 4], [98, 4], [110, 4]),
    () => runner.until(() => holder.x > 104),
    () => runner.finishFrom(119),
  ),
];

const express: Teamwork = (rider, holder) => [
  rider.go([3, 4.5], [3, 40], [9, 40], [16, 40]),
  inTurn(
    () => holder.go([12, 4]),
    () => holder.until(() => rider.feet > 39 && rider.x > 9),
    () => holder.go([3, 4], [3, 40], [16, 40]),
  ),
];

// biome-ignore format: lists of places
export const TEAMWORK: Readonly<Record<string, Teamwork>> = {
  "1-first-steps": perch([[16, 5], [23, 7], [32, 7]], [47, 4], (actor) => actor.finishFrom(76)),
  "2-mind-the-gap": perch([[17.5, 18]], [30, 18], (actor) => actor.go([35, 18], [37.5, 17], [37.5, 4], [31.5, 4], [25, 5.5], [17.5, 6.5], [10, 5], [4, 5])),
  "3-going-places": perch([], [13, 4], (actor) => inTurn(() => actor.go([56, 6.5], [56.5, 9], [56.5, 11.5], [57, 14], [63, 16]), () => actor.finishFrom(100))),
  "4-open-sesame": plates,
  "5-heavy-lifting": express,
  "6-all-together": perch([[15.5, 4.5], [21, 4]], [34, 4], (actor) => inTurn(() => actor.go([40.5, 4], [43, 6.5], [46.5, 4]), () => actor.finishFrom(100)), true),
};
