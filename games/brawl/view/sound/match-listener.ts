import { TICKS_PER_SECOND } from "trifulca";
import type { Sound } from "trifulca/client";
import {
  actorsOf,
  type BrawlView,
  clockOf,
  countdownOf,
  Match,
  type MatchState,
  Rules,
  Thing,
  thingKindOf,
  ticksLeftOf,
} from "../../rules/index.ts";
import { type Ear, Moments } from "./ear.ts";
import { FighterListener } from "./fighter-listener.ts";
import { SWINGS, WARNING } from "./motions.ts";
import { CALLS } from "./signals.ts";

const COUNTED_SECONDS = 5;
/** A call that is noticed later than this, as by someone who has just joined, is not made. */
const LATEST_CALL_TICKS = TICKS_PER_SECOND;

/** Sounds what can be read from one match's state: fighters, things and the referee's calls. */
export class MatchListener {
  private readonly ear: Ear;
  private readonly fighters: FighterListener[] = [];
  private readonly moments = new Moments();
  private readonly called = new Set<string>();
  /** That of the last end that was seen. */
  private endTick = 0;

  constructor(ear: Ear) {
    this.ear = ear;
  }

  hear(world: BrawlView): void {
    const match = world.get(world.root, Match);
    const tick = clockOf(match, world.tick);
    for (const actor of actorsOf(world)) {
      const { seat } = actor.player;
      this.fighters[seat] ??= new FighterListener(this.ear);
      this.fighters[seat].hear(actor);
    }
    this.hearThings(world, tick);
    this.hearReferee(world, match, tick);
  }

  /** A thing is heard as it appears, and as it changes its animation. */
  private hearThings(world: BrawlView, tick: number): void {
    for (const [entity, thing] of world.query(Thing)) {
      const { x, y, kind, animation, sinceTick } = thing;
      const what = `${kind} ${animation} ${world.owner(entity)?.seat}`;
      if (!this.moments.isNew(what, tick, tick - sinceTick)) continue;
      const { animations, element, radius } = thingKindOf(world, thing);
      if (animations[animation] === "warn") this.ear.at(x, y, WARNING, { duck: 0.4 });
      else
        this.ear.at(x, y, SWINGS[element], { volume: Math.min(2, 0.8 + radius), pitch: 1.2 / (1 + radius) });
    }
  }

  private hearReferee(world: BrawlView, match: MatchState, tick: number): void {
    const { startTick, suddenDeathTick, endTick } = match;
    const ticksLeft = ticksLeftOf(match, world.get(world.root, Rules), tick);
    const count = countdownOf(match, tick);
    const round = suddenDeathTick === 0 ? "first" : "sudden";
    // An end that was predicted and then taken back must not use up the real one's call.
    if (endTick === 0 && tick > this.endTick + LATEST_CALL_TICKS) this.called.delete("end");
    if (endTick !== 0) {
      this.endTick = endTick;
      if (tick < endTick + LATEST_CALL_TICKS) this.call("end", ticksLeft === 0 ? CALLS.time : CALLS.game, 1);
    } else if (count === 3 && round === "sudden") this.call(round, CALLS.suddenDeath, 0.9);
    else if (count > 0) this.call(`${round} ${count}`, CALLS.count, 0.4);
    else if (startTick === 0) return;
    else if (tick < (suddenDeathTick || startTick) + LATEST_CALL_TICKS)
      this.call(`${round} go`, CALLS.go, 0.4);
    else if (ticksLeft && ticksLeft <= COUNTED_SECONDS * TICKS_PER_SECOND)
      this.call(`${Math.ceil(ticksLeft / TICKS_PER_SECOND)} left`, CALLS.second, 0.3);
  }

  private call(what: string, sound: Sound, duck: number): void {
    if (!this.called.has(what)) this.ear.call(sound, { duck });
    this.called.add(what);
  }
}
