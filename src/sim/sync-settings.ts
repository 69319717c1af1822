import { MOST_BALANCE_MS } from "../wire/room-limits.ts";

export const TICKS_PER_SECOND = 60;
export const TICK_MS = 1000 / TICKS_PER_SECOND;

/** How clients follow the host's world. */
export interface SyncSettings {
  /**
   * `"world"`: each client runs the rules ahead of the host, and rolls back when it guessed wrong.
   * `"none"`: clients run no rules, and draw the recent past.
   */
  readonly predict: "world" | "none";
  /** Snapshots a second, from 1 to 60. */
  readonly rate: number;
  /** Ticks between a press and its effect, from 0 to 15. Each one makes rollbacks a tick shallower. */
  readonly inputDelayTicks: number;
  /**
   * How far a client may run past its newest snapshot before it waits, from 8 to 120.
   * The default covers the gap between snapshots and a round trip of 700 ms.
   */
  readonly windowTicks: number;
  /** The most by which faster players are delayed toward the slowest, up to 250. The default, 0, is off. */
  readonly balanceMs: number;
  /** Messages with no packet to ride in wait for each other this long, from 0 to 1000. The default is 15. */
  readonly gatherMs: number;
  /** They leave sooner once there are this many, from 1 to 128. The default is 16. */
  readonly gatherCount: number;
}

function checkWhole(name: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw new Error(`snapshots: ${name} must be a whole number from ${min} to ${max}, not ${value}`);
}

/** The host sends its state, as differences from what each client holds. */
export function snapshots(settings: Partial<SyncSettings> = {}): SyncSettings {
  const {
    predict = "world",
    rate = 20,
    inputDelayTicks = 1,
    balanceMs = 0,
    gatherMs = 15,
    gatherCount = 16,
  } = settings;
  const { windowTicks = Math.min(120, 42 + Math.ceil(TICKS_PER_SECOND / rate)) } = settings;
  if (predict !== "world" && predict !== "none") {
    throw new Error(`snapshots: predict must be "world" or "none", not ${JSON.stringify(predict)}`);
  }
  checkWhole("rate", rate, 1, TICKS_PER_SECOND);
  checkWhole("inputDelayTicks", inputDelayTicks, 0, 15);
  checkWhole("windowTicks", windowTicks, 8, 120);
  checkWhole("balanceMs", balanceMs, 0, MOST_BALANCE_MS);
  checkWhole("gatherMs", gatherMs, 0, 1000);
  checkWhole("gatherCount", gatherCount, 1, 128);
  return { predict, rate, inputDelayTicks, windowTicks, balanceMs, gatherMs, gatherCount };
}
