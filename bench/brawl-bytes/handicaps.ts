/**
 * Takes a technique away from the host, to show what it saves. No game would want that, so the engine has no switch:
 * one member is replaced for the length of a run. Clients decode the result as they would any other.
 */
import { DeltaSender } from "../../src/sync/delta-sender.ts";
import { StringSender } from "../../src/wire/string-table.ts";

const HANDICAPS = {
  /** Every snapshot is a full state. */
  deltas: [DeltaSender.prototype, "startsOver", { get: () => true }],
  /** No string ever counts as known, so each packet spells out those that it uses. */
  stringTable: [StringSender.prototype, "acknowledge", { value: () => {} }],
} as const;
export type Technique = keyof typeof HANDICAPS;

export function without<T>([technique, ...others]: readonly Technique[], work: () => T): T {
  if (!technique) return work();
  const [owner, name, replacement] = HANDICAPS[technique];
  const original = Object.getOwnPropertyDescriptor(owner, name);
  if (!original)
    throw new Error(`${owner.constructor.name} has no ${name} by which to switch off ${technique}`);
  Object.defineProperty(owner, name, replacement);
  try {
    return without(others, work);
  } finally {
    Object.defineProperty(owner, name, original);
  }
}
