import { expect, test } from "vitest";
import { contentWith, foldersWith } from "../content.fixture.ts";
import { readLook } from "./look-file.ts";

const FILE = "stages/new/look.json";
const read = (look) => readLook(contentWith({ [FILE]: { format: 1, ...look } }), "stages/new");
const fineDay = await readLook(contentWith(), "stages/new");
const lamp = { at: [0, 2, 1], colour: "#ffffff", strength: 10 };

test.each(foldersWith("look.json"))("%s has a sky of its own", async (folder) => {
  expect((await readLook(contentWith(), folder)).sky).not.toEqual(fineDay.sky);
});

test("what a look leaves out is as on a fine day", async () => {
  expect(fineDay.sun.strength).toBeGreaterThan(0);
  expect(await read({ sky: { zenith: "#000000" } })).toEqual({
    ...fineDay,
    sky: { ...fineDay.sky, zenith: "#000000" },
  });
});

test.each([
  [{ sky: { zenith: "blue" } }, "sky.zenith must be a colour"],
  [{ fog: { from: 50, to: 10 } }, "fog must have from less than to"],
  [{ sun: { from: [0, 0, 0] } }, "sun.from must not be [0, 0, 0]"],
  [{ lights: [lamp, { ...lamp, at: [1, 2] }] }, "lights[1].at must be [x, y, z]"],
  [{ lights: Array(5).fill(lamp) }, "lights must have at most 4 entries"],
])("%j is refused with its file and place", async (look, why) => {
  await expect(read(look)).rejects.toThrow(`${FILE}: ${why}`);
});
