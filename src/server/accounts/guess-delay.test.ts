import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { GuessDelay } from "./guess-delay.ts";

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

/** Counts failures in memory, since the store's thread does not run in virtual time. */
function guard() {
  let failed;
  const delay = new GuessDelay({
    of: async () => failed,
    add: async () => {
      failed = { failures: (failed?.failures ?? 0) + 1, lastAtMs: Date.now() };
    },
    clear: async () => {
      failed = undefined;
    },
  });
  const checkedAtMs = [];
  const attempt = (right, address = "192.0.2.1", name = "Ana") =>
    delay
      .attempt(name, address, async () => {
        checkedAtMs.push(Date.now());
        return right ? "in" : undefined;
      })
      .catch((error) => error.statusCode);
  return { attempt, checkedAtMs };
}

async function settled(promise) {
  await vi.runAllTimersAsync();
  return promise;
}

test("the wait doubles up to eight seconds, the right password still gets in, and that ends the wait", async () => {
  const { attempt, checkedAtMs } = guard();
  for (let count = 0; count < 10; count++) await settled(attempt(false));
  expect(await settled(attempt(true))).toBe("in");
  await settled(attempt(false));
  const waits = checkedAtMs.map((atMs, index) => atMs - (checkedAtMs[index - 1] ?? 0));
  expect(waits).toEqual([0, 0, 0, 250, 500, 1000, 2000, 4000, 8000, 8000, 8000, 0]);
});

test("a thousand guesses at once, in any spelling of the name, are checked no faster than one by one", async () => {
  const { attempt, checkedAtMs } = guard();
  const guesses = Array.from({ length: 1000 }, (_, index) =>
    attempt(false, undefined, index % 2 ? "ANA" : "Ana"),
  );
  const answers = await settled(Promise.all(guesses));
  expect(checkedAtMs).toEqual([0, 0, 0, 250, 750, 1750, 3750, 7750, 15750]);
  expect(answers.filter((answer) => answer === 429)).toHaveLength(991);
  expect(await settled(attempt(true))).toBe("in");
});

test("a flood from one address does not keep out the owner at another", async () => {
  const { attempt } = guard();
  for (let count = 0; count < 200; count++) attempt(false);
  await vi.advanceTimersByTimeAsync(7800);
  let answer;
  attempt(true, "192.0.2.2").then((given) => {
    answer = given;
  });
  await vi.advanceTimersByTimeAsync(8000);
  expect(answer).toBe("in");
});

test("many right passwords at once are not delayed", async () => {
  const { attempt, checkedAtMs } = guard();
  await settled(Promise.all(Array.from({ length: 50 }, () => attempt(true))));
  expect(checkedAtMs).toEqual(Array(50).fill(0));
});
