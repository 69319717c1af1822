/** Finds how a running match can go on under another version of its game. */
import { TICK_MS } from "../sim/sync-settings.ts";
import type { Fields } from "../wire/field.ts";
import type { HostMatch } from "./host-match.ts";
import type { Occupant } from "./seating.ts";

/** Whether a room's match went on where it was, or had to begin again. */
export type Reloaded = "kept" | "restarted";

/** Rules that get through these are taken to work. */
const TRIAL_TICKS = 10;

/** Runs a match that is then thrown away, and throws what its rules do. */
function tryOut(match: HostMatch, prepare: (match: HostMatch) => void): void {
  try {
    prepare(match);
    for (let tick = 0; tick < TRIAL_TICKS && !match.result; tick++) match.step(tick * TICK_MS);
  } finally {
    match.close();
  }
}

/**
 * A match of the new version that has the old one's state, or undefined if the new rules work only on a fresh start,
 * as when `onJoin` now adds a component. `make(true)` makes a match that is only for a trial, and must tell nobody anything.
 */
export function successorOf<I extends Fields, Content>(
  old: HostMatch,
  make: (isTrial: boolean) => HostMatch<I, Content>,
  occupants: readonly Occupant[],
): HostMatch<I, Content> | undefined {
  const players = occupants
    .filter(({ seat }) => old.inputs.has(seat))
    .map(({ seat, name, member }) => ({ seat, name, bot: !member, party: member?.settings.seats ?? [seat] }));
  try {
    tryOut(make(true), (trial) => trial.succeed(old, players));
  } catch {
    tryOut(make(true), (trial) => {
      const { picks } = trial.simulation.forms;
      for (const { seat, name, picks: picked } of occupants)
        trial.join({ seat, name, bot: false }, picks.salvage(picked));
    });
    return undefined;
  }
  const successor = make(false);
  successor.succeed(old, players);
  return successor;
}
