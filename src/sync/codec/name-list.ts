/** Codes which entities a snapshot lists. What moved in its baseline mostly still does, so that list is the guess. */
import { MAX_SLOTS } from "../../sim/entity.ts";
import type { Decisions, Model } from "../../wire/range-coder.ts";
import { COUNT_SLOTS, codeAtMost } from "./counts.ts";

const SLOT = { again: 0, count: 2, gap: 2 + COUNT_SLOTS } as const;
/** It uses this many slots, at the start of a model. */
export const NAME_SLOTS = SLOT.gap + COUNT_SLOTS;

const kept: number[] = [];
const added: number[] = [];

/** Fills `listed` from `before`, both as `Lessons` keeps them. A writer gives `givenCount` names, in order. */
export function codeNames(
  coder: Decisions,
  odds: Model,
  before: readonly number[],
  given: readonly number[],
  givenCount: number,
  listed: number[],
): void {
  let keptCount = 0;
  let addedCount = 0;
  let next = 0;
  for (const entry of before) {
    const name = entry >> 1;
    while (next < givenCount && (given[next] ?? 0) < name) added[addedCount++] = given[next++] ?? 0;
    if (!coder.flag(odds, SLOT.again + (entry & 1), next < givenCount && given[next] === name)) continue;
    kept[keptCount++] = name;
    next++;
  }
  while (next < givenCount) added[addedCount++] = given[next++] ?? 0;

  addedCount = codeAtMost(coder, odds, SLOT.count, addedCount, MAX_SLOTS, "the count of entities");
  let length = 0;
  let taken = 0;
  let least = 0;
  for (let index = 0; index < addedCount; index++) {
    const gap = (added[index] ?? 0) - least;
    const name =
      least + codeAtMost(coder, odds, SLOT.gap, gap, MAX_SLOTS - 1 - least, "a gap between entities");
    while (taken < keptCount && (kept[taken] ?? 0) < name) listed[length++] = (kept[taken++] ?? 0) * 2 + 1;
    if (taken < keptCount && kept[taken] === name) coder.refuse("an entity is listed twice");
    listed[length++] = name * 2;
    least = name + 1;
  }
  while (taken < keptCount) listed[length++] = (kept[taken++] ?? 0) * 2 + 1;
  if (listed.length !== length) listed.length = length;
}
