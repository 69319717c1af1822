/** Who plays whom in a quick match. */

const FIRST_RANGE = 100;
const RANGE_PER_SECOND = 20;
const ANYONE_AFTER_MS = 30_000;
/** A game for more than two waits this long for a full room, and then starts with those who are there. */
export const FILL_WAIT_MS = 8000;
/** A game for dozens does not wait for dozens. */
const FULL_ENOUGH = 8;

export interface Seeker {
  readonly id: string;
  readonly rating: number;
  readonly waitedMs: number;
}

/** How far an opponent's rating may be from one's own. Undefined means any. */
export function ratingRange(waitedMs: number): number | undefined {
  if (waitedMs >= ANYONE_AFTER_MS) return undefined;
  return FIRST_RANGE + RANGE_PER_SECOND * Math.floor(waitedMs / 1000);
}

function suits(a: Seeker, b: Seeker): boolean {
  const range = ratingRange(Math.min(a.waitedMs, b.waitedMs));
  return range === undefined || Math.abs(a.rating - b.rating) <= range;
}

/** Groups in which everyone is within everyone's range. Who has waited longest is served first, with the nearest. */
export function formGroups(seekers: readonly Seeker[], players: { min: number; max: number }): Seeker[][] {
  const fewest = Math.max(2, players.min);
  const full = Math.min(players.max, Math.max(fewest, FULL_ENOUGH));
  const left = new Set([...seekers].sort((a, b) => b.waitedMs - a.waitedMs));
  const groups: Seeker[][] = [];
  for (const first of left) {
    const distance = ({ rating }: Seeker): number => Math.abs(rating - first.rating);
    const near = [...left].filter((other) => other !== first && suits(first, other));
    const group = [first];
    for (const other of near.sort((a, b) => distance(a) - distance(b))) {
      if (group.length < full && group.every((member) => suits(member, other))) group.push(other);
    }
    if (group.length < (first.waitedMs < FILL_WAIT_MS ? full : fewest)) continue;
    groups.push(group);
    for (const member of group) left.delete(member);
  }
  return groups;
}
