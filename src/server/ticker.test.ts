import { afterEach, expect, test, vi } from "vitest";
import { Ticker } from "./ticker.ts";

afterEach(() => vi.useRealTimers());

test("it dozes for as long as a tick allows, wakes on demand, and counts no tick late for it", () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  const tick = vi.fn((nowMs) => nowMs + 1000);
  const ticker = new Ticker(tick);
  ticker.start();
  vi.advanceTimersByTime(3500);
  expect(tick).toHaveBeenCalledTimes(4);
  tick.mockImplementation(() => 0);
  ticker.wake();
  vi.advanceTimersByTime(995);
  expect(tick).toHaveBeenCalledTimes(64);
  expect(tick.mock.calls.filter(([, late]) => late)).toEqual([]);
  ticker.stop();
  ticker.wake();
  expect(vi.getTimerCount()).toBe(0);
});
