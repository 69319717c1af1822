import { overLimit } from "../limits/refusals.ts";
import type { FailedSignIns } from "../store/failed-sign-ins.ts";
import { nameKeys } from "../store/name-keys.ts";
import { Turns } from "./turns.ts";

const FREE_FAILURES = 2;
const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 8000;
/** A try that has queued this long behind wrong ones is turned away, so that a flood leaves no backlog. */
const LONGEST_QUEUE_MS = 8000;
const MOST_WAITING = 100;
const TOO_MANY = "Too many passwords are being tried for this name from your address. Try again in a moment.";

function delayAfter(failures: number): number {
  if (failures <= FREE_FAILURES) return 0;
  return Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** (failures - FREE_FAILURES - 1));
}

/**
 * Slows the guessing of passwords and locks nobody out. Each wrong one for a name doubles the wait before the next.
 * An address's tries at a name go one by one, so sending many at once gains nothing, and holds up no other address.
 */
export class GuessDelay {
  private readonly failures: FailedSignIns;
  private readonly turns = new Turns(1, MOST_WAITING, () => overLimit("password_queue", 429, TOO_MANY));

  constructor(failures: FailedSignIns) {
    this.failures = failures;
  }

  /** Runs `check` when its turn has come. It returns undefined for a wrong password. */
  attempt<T>(name: string, address: string, check: () => Promise<T | undefined>): Promise<T | undefined> {
    const key = `${address} ${nameKeys(name).case_key}`;
    const cameAtMs = Date.now();
    return this.turns.run(key, async () => {
      const failed = await this.failures.of(name);
      const delayMs = delayAfter(failed?.failures ?? 0);
      if (delayMs > 0 && Date.now() - cameAtMs > LONGEST_QUEUE_MS)
        throw overLimit("password_queue", 429, TOO_MANY);
      const waitMs = Math.min(delayMs, (failed?.lastAtMs ?? 0) + delayMs - Date.now());
      if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs).unref());
      const passed = await check();
      if (passed === undefined) await this.failures.add(name);
      else if (failed) await this.failures.clear(name);
      return passed;
    });
  }
}
