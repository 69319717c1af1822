import { component, defineGame, int, oneOf, parsePrefabs } from "trifulca";
import { testWorld } from "trifulca/testing";
import { expect, test } from "vitest";

const Crate = component("crate", { weight: int(1, 99), wood: oneOf(["oak", "pine"]) });
const Lid = component("lid");
const components = [Crate, Lid];

test("a prefab from data extends another and brings its children", () => {
  const prefabs = parsePrefabs(
    {
      heavy: { extends: "plain", components: { crate: { weight: 80 } } },
      plain: { components: { crate: { weight: 5, wood: "pine" } }, children: [{ components: { lid: {} } }] },
    },
    components,
  );
  const { world } = testWorld(
    defineGame({ name: "x", players: { min: 1, max: 1 }, input: {}, components, systems: [] }),
  );
  const crate = world.spawn(prefabs.get("heavy"));
  expect(world.get(crate, Crate).toJSON()).toEqual({ weight: 80, wood: "pine" });
  expect(world.children(crate).map((child) => world.has(child, Lid))).toEqual([true]);
});

const twice = (name) => ({ children: [{ extends: name }, { extends: name }] });
const doubling = Object.fromEntries(
  Array.from({ length: 14 }, (_, n) => [`p${n}`, n < 13 ? twice(`p${n + 1}`) : {}]),
);

test.each([
  [[], "things.json must be an object of prefabs by name, not []"],
  [
    { a: { components: { crat: {} } } },
    'things.json: a.components: there is no component "crat"; did you mean "crate"?',
  ],
  [
    { a: { components: { crate: { wieght: 3 } } } },
    'a.components.crate has no field "wieght"; did you mean "weight"?',
  ],
  [
    { a: { components: { crate: { weight: 100 } } } },
    "a.components.crate.weight must be a number from 1 to 99, not 100",
  ],
  [{ a: { components: { crate: { wood: "teak" } } } }, 'a.components.crate.wood cannot be "teak"'],
  [
    { a: { children: [{ component: {} }] } },
    'a.children[0] has no setting "component"; did you mean "components"?',
  ],
  [{ a: { extends: "constructor" } }, 'there is no prefab "constructor"'],
  [{ a: { extends: "b" }, b: { extends: "a" } }, "contains itself"],
  [doubling, "makes more than 1024 entities"],
])("bad data is refused with its path: %#", (data, message) => {
  expect(() => parsePrefabs(data, components, "things.json")).toThrow(message);
});
