import { expect, test } from "vitest";
import { JsonDraft } from "./json-draft.ts";

function opened() {
  const file = () => ({ text: disk.text, hash: disk.text, writable: true });
  const disk = {
    text: '{ "a": 1 }',
    read: async () => file(),
    async write({ text, baseHash }) {
      if (baseHash !== disk.text) throw new Error("it has changed");
      disk.text = text;
      return file();
    },
  };
  const draft = new JsonDraft("a.json", disk, file());
  return { disk, draft, set: (value, gesture) => draft.edit([[["a"], value]], gesture) };
}

test("a gesture is undone as one, even past a save, and an edit ends what can be redone", async () => {
  const { disk, draft, set } = opened();
  for (const [value, gesture] of [[2, "drag"], [3, "drag"], [4], [5]]) set(value, gesture);
  await draft.save();
  await draft.lookAgain();
  expect([disk.text, draft.isDirty]).toEqual(['{ "a": 5 }', false]);
  const after = (action) => draft[action]() ?? draft.json.a;
  expect(["undo", "undo", "undo", "undo", "redo"].map(after)).toEqual([4, 3, 1, 1, 3]);
  set(6, "drag");
  expect([draft.isDirty, after("redo"), after("undo")]).toEqual([true, 6, 3]);
});

test("an edit that is made while a save is on its way stays unsaved", async () => {
  const { disk, draft, set } = opened();
  const { write } = disk;
  disk.write = (request) => set(3) ?? write(request);
  set(2);
  await draft.save();
  expect([disk.text, draft.json, draft.isDirty]).toEqual(['{ "a": 2 }', { a: 3 }, true]);
});

test("a draft follows the disk until it is edited, and then neither side is lost unasked", async () => {
  const { disk, draft, set } = opened();
  disk.text = '{ "a": 7 }';
  await draft.lookAgain();
  expect([draft.json, draft.isOutdated]).toEqual([{ a: 7 }, false]);
  set(8);
  disk.text = '{ "a": 9 }';
  await expect(draft.save()).rejects.toThrow("it has changed");
  expect([disk.text, draft.json, draft.isOutdated]).toEqual(['{ "a": 9 }', { a: 8 }, true]);
  draft.revert();
  expect([draft.json, draft.isOutdated, draft.canUndo]).toEqual([{ a: 9 }, false, false]);
});
