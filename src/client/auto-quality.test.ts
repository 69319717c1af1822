import { expect, test } from "vitest";
import { FrameWatch, isSoftwareRenderer } from "./auto-quality.ts";

const frames = (ms, seconds) => Array(Math.ceil((seconds * 1000) / ms)).fill(ms);

test.each([
  ["a steady 60 a second", frames(16.7, 60), false],
  ["30 a second, for good", frames(33, 7), true],
  ["a frame a second", frames(1000, 6), true],
  ["a slow start", [...frames(200, 4), ...frames(16.7, 10)], false],
  ["a tab that is hidden twice", [60_000, ...frames(16.7, 3), 60_000, ...frames(16.7, 3)], false],
  [
    "a hitch every second",
    Array(30)
      .fill([200, ...frames(16.7, 0.8)])
      .flat(),
    false,
  ],
  ["speed that returns once the picture is cheap", [...frames(50, 7), ...frames(16.7, 60)], true],
])("frame times: %s", (_, times, isPoor) => {
  const watch = new FrameWatch();
  for (const ms of times) watch.add(ms);
  expect(watch.isPoor).toBe(isPoor);
});

test("software renderers are known by name", () => {
  const names = ["ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device))", "llvmpipe (LLVM 15)", "Apple GPU"];
  expect(names.map(isSoftwareRenderer)).toEqual([true, true, false]);
});
