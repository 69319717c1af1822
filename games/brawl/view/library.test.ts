import { expect, test } from "vitest";
import { brawl } from "../rules/brawl.fixture.ts";
import { contentWith } from "./content.fixture.ts";
import { Library } from "./library.ts";

const { content } = brawl;

test("every thing that a fighter can make finds its model", async () => {
  const library = await Library.load({ assets: contentWith(), content, quality: "basic" });
  const things = [...content.fighters.values()].flatMap(({ things }) => [...things.values()]);
  expect(things.length).toBeGreaterThan(0);
  for (const { kit, name } of things) {
    await expect
      .poll(() => library.things(kit)?.model.scene.getObjectByName(name)?.name, { timeout: 10_000 })
      .toBe(name);
  }
  expect(library.problems).toEqual([]);
});
