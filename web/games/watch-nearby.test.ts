import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { watchNearby } from "./watch-nearby.ts";

const servers = [{ name: "Attic", url: "http://192.0.2.2:3000", games: ["Tag"] }];
const ON_NETWORK = { url: "http://192.0.2.1:3000", servers };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("leaving the page while an answer is on its way ends the asking", async () => {
  const ask = vi.fn().mockResolvedValue(ON_NETWORK);
  const stop = watchNearby(ask, vi.fn());
  stop();
  await vi.advanceTimersByTimeAsync(10_000);
  expect(ask).toHaveBeenCalledTimes(1);
});

test("the list comes back after a request that failed", async () => {
  const ask = vi.fn().mockResolvedValue(ON_NETWORK);
  const show = vi.fn();
  const stop = watchNearby(ask, show);
  ask.mockRejectedValueOnce(new Error("no answer"));
  await vi.advanceTimersByTimeAsync(5000);
  stop();
  expect(show.mock.calls).toEqual([[servers], [[]], [servers]]);
});

test("a server that is on no local network is asked once", async () => {
  const ask = vi.fn().mockResolvedValue({ servers: [] });
  const stop = watchNearby(ask, vi.fn());
  await vi.advanceTimersByTimeAsync(10_000);
  stop();
  expect(ask).toHaveBeenCalledTimes(1);
});
