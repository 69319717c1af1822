// Compares the generators with those in ../shared/bench, and is skipped where that folder is absent.
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { ANIMATIONS, ARENA_PRECISION } from "./arena.ts";
import { HERD_PRECISION } from "./herd.ts";
import { generatorOf, heldAt, WORKLOADS } from "./workloads.ts";

const REFERENCE = new URL("../../../../shared/bench/workloads.mjs", import.meta.url);
const withoutIds = (list) => list.map(({ id: _, ...rest }) => rest);

test.runIf(existsSync(REFERENCE)).for([
  ["brawl", 1, 20_000],
  ["brawl", 77, 20_000],
  ["crowd", 2, 600],
  ["world", 3, 200],
])("%s with seed %i is the reference workload, to the last bit", async ([name, seed, ticks]) => {
  const { createWorkload, PRECISION } = await import(REFERENCE.href);
  const [theirs, ours] = [createWorkload(name, seed), generatorOf(WORKLOADS[name], seed, 0)];
  for (let tick = 0; tick < ticks; tick++) for (const each of [theirs, ours]) each.step();
  expect(WORKLOADS[name].clients).toBe(theirs.clients);
  if (ours.kind === "herd") {
    expect(ours.animals).toEqual(withoutIds(theirs.entities));
    expect(ours.pasture.sightMetres ?? Infinity).toBe(theirs.viewRadius);
    expect(HERD_PRECISION).toEqual(PRECISION.herd);
  } else {
    const named = ours.fighters.map((fighter) => ({ ...fighter, anim: ANIMATIONS[fighter.anim] }));
    expect(named).toEqual(withoutIds(theirs.fighters));
    expect(ours.crates).toEqual(withoutIds(theirs.crates));
    expect(Object.values(ARENA_PRECISION)).toEqual(Object.values(PRECISION.brawl));
  }
});

test("the input changes on every fifteenth sample", () => {
  expect([14, 15, 29, 30, 45].map(heldAt).map(Object.values)).toEqual([
    [0, 0],
    [0, 7],
    [0, 7],
    [1, 6],
    [-1, 5],
  ]);
});
