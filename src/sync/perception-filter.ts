import { type Moment, timeOf } from "../sim/blend.ts";
import type { Collage, Ownership } from "../sim/collage.ts";
import type { Locator } from "../sim/locator.ts";
import { Passive } from "../sim/marks.ts";
import { META } from "../sim/schema.ts";
import type { State } from "../sim/state.ts";
import type { Words } from "../wire/field.ts";

/** An entity's own time runs at between 0.4 and 2 times the real rate. */
const MOST_SLOWING = 0.6;
const MOST_HASTE = 1;
/** Within this share of the way between two players, at either end, an entity is wholly in the nearer one's time. */
const NEAR = 0.2;

interface Clock {
  /** How far behind the present the entity is shown. */
  behindTicks: number;
  /** The present when either moment last had it. */
  seenAt: number;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

function nearest(points: readonly Point[], x: number, y: number): number {
  return Math.sqrt(
    Math.min(...points.map((point) => (point.x - x) * (point.x - x) + (point.y - y) * (point.y - y))),
  );
}

/** From 0, which is our time, to 1, which is the others'. */
function shareOfLag(toOwn: number, toOthers: number): number {
  if (toOwn === Number.POSITIVE_INFINITY) return 1;
  const along = toOwn === 0 ? 0 : toOwn / (toOwn + toOthers);
  return Math.max(0, Math.min(1, (along - NEAR) / (1 - 2 * NEAR)));
}

/**
 * A local perception filter. Our players are shown in the present and the others in the past, so a thing that flies
 * between them can meet both only if it travels in time on the way. Each `Passive` entity gets a clock for that.
 */
export class PerceptionFilter {
  private readonly clocks = new Map<number, Clock>();
  private readonly isOwn: Ownership;

  constructor(isOwn: Ownership) {
    this.isOwn = isOwn;
  }

  /** Moves each clock toward the time of the place where `shown`, the last frame, has its entity. */
  advance(shown: State<Float64Array>, past: Moment, present: Moment, elapsedTicks: number): void {
    const { schema } = shown;
    const passive = schema.find(Passive);
    if (passive < 0 || !schema.position) return;
    const now = timeOf(present);
    const lagTicks = Math.max(0, now - timeOf(past));
    // Another player's throw is first shown when they are seen to make it.
    this.meet(present.base, passive, now, (slot) => (this.isOwn(present.base, slot) ? 0 : undefined));
    this.meet(past.base, passive, now, () => lagTicks);
    if (this.clocks.size === 0) return;

    const [own, others] = this.playersIn(shown, schema.position, passive);
    for (const [key, clock] of this.clocks) {
      const slot = shown.slotWithKey(key, 0);
      if (now - clock.seenAt > lagTicks + 1) this.clocks.delete(key);
      else if (slot >= 0 && shown.has(slot, schema.position.component)) {
        const [x, y] = [schema.position.x(shown, slot), schema.position.y(shown, slot)];
        const wanted = lagTicks * shareOfLag(nearest(own, x, y), nearest(others, x, y)) - clock.behindTicks;
        clock.behindTicks += Math.max(
          -MOST_HASTE * elapsedTicks,
          Math.min(MOST_SLOWING * elapsedTicks, wanted),
        );
      }
    }
  }

  /** Puts each passive entity into a collage as it is at its own time, or takes it out if it is gone by then. */
  paste(collage: Collage, now: number, momentAt: (time: number) => Moment | undefined): void {
    for (const [key, { behindTicks }] of this.clocks) {
      const moment = momentAt(now - behindTicks);
      const slot = moment?.base.slotWithKey(key, collage.slotOf(key) ?? 0) ?? -1;
      if (moment && slot >= 0) collage.paste(moment, slot);
      else collage.cut(key);
    }
  }

  private meet(
    state: State,
    passive: number,
    now: number,
    behindAtFirst: (slot: number) => number | undefined,
  ): void {
    for (let slot = 0; slot < state.slotCount; slot++) {
      if (!state.has(slot, passive)) continue;
      const key = state.keyOf(slot);
      const behindTicks = this.clocks.get(key)?.behindTicks ?? behindAtFirst(slot);
      if (behindTicks !== undefined) this.clocks.set(key, { behindTicks, seenAt: now });
    }
  }

  private playersIn(
    shown: State<Words>,
    position: Locator,
    passive: number,
  ): [own: Point[], others: Point[]] {
    const [own, others]: [Point[], Point[]] = [[], []];
    for (let slot = 0; slot < shown.slotCount; slot++) {
      if (
        shown.metaOf(slot, META.owner) === 0 ||
        shown.has(slot, passive) ||
        !shown.has(slot, position.component)
      )
        continue;
      (this.isOwn(shown, slot) ? own : others).push({
        x: position.x(shown, slot),
        y: position.y(shown, slot),
      });
    }
    return [own, others];
  }
}
