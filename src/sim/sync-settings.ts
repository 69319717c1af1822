import { MOST_BALANCE_MS } from "../wire/room-limits.ts";

/** How often the rules run. It is the same in every game. */
export const TICKS_PER_SECOND = 60;
export const TICK_MS = 1000 / TICKS_PER_SECOND;

/** Goes up by one each time that something which happens `rate` times a second is due. */
export function beatOf(tick: number, rate: number): number {
  return Math.floor((tick * rate) / TICKS_PER_SECOND);
}

/** How clients follow the host's world, as `snapshots` or `lockstep` makes it. */
export interface SyncSettings extends SnapshotSettings {
  readonly lockstep: boolean;
  /** Whether only the ticks in which something happens are run. */
  readonly turns: boolean;
}

export interface SnapshotSettings {
  /**
   * `"world"`: each client runs the rules ahead of the host, and rolls back when it guessed wrong.
   * `"own"`: it runs them on what it knows, shows its own entities from that, and all else in the recent past.
   * `"none"`: clients run no rules, and draw the recent past.
   */
  readonly predict: "world" | "own" | "none";
  /** Snapshots a second, from 1 to 60. */
  readonly rate: number;
  /** Ticks between a press and its effect, from 0 to 15. Each one makes rollbacks a tick shallower. */
  readonly inputDelayTicks: number;
  /**
   * How far a client may run past its newest snapshot before it waits, from 8 to 120.
   * The default covers the gap between snapshots and a round trip of 700 ms.
   */
  readonly windowTicks: number;
  /**
   * What is drawn in the past is kept at least this much further back than the gap between snapshots, up to 250.
   * The delay grows by itself, but only after a late snapshot has shown. The default is 0.
   */
  readonly cushionMs: number;
  /** How far back `world.seenBy` may go, up to 1000. The default, 0, is off. It does not go with `"world"`. */
  readonly rewindMs: number;
  /** The most by which faster players are delayed toward the slowest, up to 250. The default, 0, is off. */
  readonly balanceMs: number;
  /** Messages with no packet to ride in wait for each other this long, from 0 to 1000. The default is 15. */
  readonly gatherMs: number;
  /** They leave sooner once there are this many, from 1 to 128. The default is 16. */
  readonly gatherCount: number;
}

function checkWhole(name: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw new Error(`${name} must be a whole number from ${min} to ${max}, not ${value}`);
}

/** The host sends its state, as differences from what each client holds. */
export function snapshots(settings: Partial<SnapshotSettings> = {}): SyncSettings {
  const {
    predict = "world",
    rate = 20,
    inputDelayTicks = 1,
    cushionMs = 0,
    rewindMs = 0,
    balanceMs = 0,
    gatherMs = 15,
    gatherCount = 16,
  } = settings;
  const { windowTicks = Math.min(120, 42 + Math.ceil(TICKS_PER_SECOND / rate)) } = settings;
  if (predict !== "world" && predict !== "own" && predict !== "none") {
    throw new Error(`snapshots: predict must be "world", "own" or "none", not ${JSON.stringify(predict)}`);
  }
  checkWhole("snapshots: rate", rate, 1, TICKS_PER_SECOND);
  checkWhole("snapshots: inputDelayTicks", inputDelayTicks, 0, 15);
  checkWhole("snapshots: windowTicks", windowTicks, 8, 120);
  checkWhole("snapshots: cushionMs", cushionMs, 0, 250);
  checkWhole("snapshots: rewindMs", rewindMs, 0, 1000);
  if (rewindMs > 0 && predict === "world")
    throw new Error(
      'snapshots: with predict "world" everyone is shown in the present, so there is nothing for rewindMs to undo',
    );
  checkWhole("snapshots: balanceMs", balanceMs, 0, MOST_BALANCE_MS);
  checkWhole("snapshots: gatherMs", gatherMs, 0, 1000);
  checkWhole("snapshots: gatherCount", gatherCount, 1, 128);
  const timing = {
    rate,
    inputDelayTicks,
    windowTicks,
    cushionMs,
    rewindMs,
    balanceMs,
    gatherMs,
    gatherCount,
  };
  return { predict, ...timing, lockstep: false, turns: false };
}

/**
 * Only commands and inputs travel, and every client runs the rules on them just after the host has.
 * `rate` is how many batches of ticks are sent a second, from 1 to 60; the default is 20. With `"turns"`, only the
 * ticks in which something happens are run, and an idle match costs nothing.
 */
export function lockstep({ rate = 20 }: { readonly rate?: number | "turns" } = {}): SyncSettings {
  const turns = rate === "turns";
  if (!turns) checkWhole('lockstep: rate, if it is not "turns",', rate, 1, TICKS_PER_SECOND);
  const timing = snapshots({ predict: "none", rate: turns ? TICKS_PER_SECOND : rate, gatherMs: 0 });
  return { ...timing, lockstep: true, turns };
}
