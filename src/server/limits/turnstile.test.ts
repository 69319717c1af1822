import { expect, onTestFinished, test, vi } from "vitest";
import { Turnstile } from "./turnstile.ts";

test.each([
  [0, 16],
  [0.9, 3],
  [5, 1],
])("requests of %d ms pass in order, at most %d in a turn of the event loop", async (costMs, most) => {
  let [nowMs, turn] = [0, 0];
  const clock = vi.spyOn(performance, "now").mockImplementation(() => nowMs);
  onTestFinished(() => clock.mockRestore());
  const turnstile = new Turnstile();
  const passed = [];
  async function request(_, index) {
    await turnstile.pass();
    nowMs += costMs;
    passed.push({ index, turn });
  }
  Array.from({ length: 50 }, request);
  for (; passed.length < 50; turn++) await new Promise(setImmediate);
  expect(passed.map(({ index }) => index)).toEqual([...Array(50).keys()]);
  const counts = passed.map((one) => passed.filter((other) => other.turn === one.turn).length);
  expect(Math.max(...counts)).toBe(most);
});
