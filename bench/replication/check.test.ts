import { expect, test } from "vitest";
import { check } from "./check.ts";
import { Arena } from "./workloads/arena.ts";
import { Herd } from "./workloads/herd.ts";

test("an arena that is one snapshot old fails the check", () => {
  const arena = new Arena(1);
  const picture = structuredClone({ fighters: arena.fighters, crates: arena.crates });
  expect(check(arena, 0, picture)).toEqual({ checked: 17, faults: [] });
  for (let tick = 0; tick < 3; tick++) arena.step();
  expect(check(arena, 0, picture).faults).toHaveLength(4);
});

test("a herd's client must hold what is in sight, exactly, and nothing else", () => {
  const herd = new Herd({ count: 100, metres: 100, sightMetres: 30 }, 1);
  const [eye] = herd.animals;
  const seen = herd.animals.map((each) =>
    Math.hypot(each.x - eye.x, each.y - eye.y) < 30 ? each : undefined,
  );
  const faults = (animals) => check(herd, 0, { animals }).faults.join();
  expect(faults(seen)).toBe("");
  expect(faults(herd.animals)).toContain("out of sight");
  expect(faults(seen.with(0, undefined))).toContain("animal 0 is missing");
  expect(faults(seen.with(0, { ...eye, x: eye.x + 1 / 64 }))).toContain("animal 0 is {");
});
