import fc from "fast-check";
import { expect, test } from "vitest";
import { testBindings } from "./controls.fixture.ts";
import { SCHEMES } from "./controls.ts";

test("taking another control's only key swaps the two, across the halves too", () => {
  const bindings = testBindings();
  expect(bindings.rebind({ scheme: "alone", slot: "jump" }, "KeyX")).toEqual({
    scheme: "alone",
    slot: "fire",
  });
  expect(bindings.table.alone).toMatchObject({ jump: ["KeyX", "KeyZ"], fire: ["Space"] });
  bindings.rebind({ scheme: "left", slot: "jump" }, "Slash");
  expect([bindings.codes("left", "jump"), bindings.codes("right", "fire")]).toEqual([["Slash"], ["KeyF"]]);
  bindings.reset("left");
  expect(bindings.toJSON().changes.map(({ scheme }) => scheme)).toEqual(["alone", "alone"]);
});

test("the menu's own keys cannot be bound, nor a stick to a button", () => {
  const accepts = (scheme, slot, code) => testBindings().accepts({ scheme, slot }, code);
  expect([accepts("alone", "jump", "Escape"), accepts("pad", "jump", "start")]).toEqual([false, false]);
  expect([accepts("pad", "jump", "left.tilt"), accepts("pad", "move", "right.tilt")]).toEqual([false, true]);
});

test("after any rebinding no code does two things, and what is saved comes back the same", () => {
  const codes = [
    "KeyA",
    "KeyX",
    "KeyZ",
    "Space",
    "Slash",
    "KeyP",
    "south",
    "north",
    "west",
    "right.tilt",
    "left.x",
  ];
  const step = fc.tuple(fc.constantFrom(...SCHEMES), fc.nat(), fc.constantFrom(...codes));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
      const bindings = testBindings();
      for (const [scheme, index, code] of steps) {
        const slots = Object.keys(bindings.table[scheme]);
        const place = { scheme, slot: slots[index % slots.length] };
        if (bindings.accepts(place, code)) bindings.rebind(place, code);
      }
      const { alone, left, right, pad } = bindings.table;
      for (const device of [[alone], [left, right], [pad]]) {
        const bound = device.flatMap((scheme) => Object.values(scheme).flat());
        expect(new Set(bound).size).toBe(bound.length);
      }
      expect(testBindings(JSON.parse(JSON.stringify(bindings))).table).toEqual(bindings.table);
    }),
  );
});

test.each([
  "rubbish",
  { version: 2, changes: [{ scheme: "alone", slot: "jump", codes: ["KeyP"] }] },
  { version: 1, changes: [{ scheme: "alone", slot: "jump", codes: "KeyP" }] },
  { version: 1, changes: [{ scheme: "alone", slot: "gone", codes: ["KeyX"] }] },
  { version: 1, changes: [{ scheme: "alone", slot: "jump", codes: ["Escape"] }] },
])("damaged data falls back to the defaults: %j", (saved) => {
  expect(testBindings(saved).table).toEqual(testBindings().table);
});
