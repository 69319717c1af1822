import { bool } from "../wire/choice-fields.ts";
import type { Fields, Values } from "../wire/field.ts";
import { int, tick } from "../wire/number-fields.ts";
import { type AnyComponent, type ComponentPart, declareComponent } from "./component.ts";

export interface EventOptions {
  /** Of the events that are due, higher goes first. The default is 0. */
  readonly priority?: number;
  /** Once it has been due for this long, it runs whatever its priority and the manager's budget. The default is 60. */
  readonly maxAgeTicks?: number;
}

/** A kind of event, of any shape. */
export interface AnyEventType<F extends Fields = Fields> extends Required<EventOptions> {
  readonly fields: F;
  /** @internal */
  readonly component: AnyComponent<F>;
}

/** A kind of event. Call it to make one for `world.raise`. */
export interface EventType<F extends Fields = Fields> extends AnyEventType<F> {
  (values?: Partial<Values<F>>): GameEvent;
}

/** An event with its values, ready for `world.raise`. It is never changed, so it can be kept and raised many times. */
export class GameEvent {
  /** @internal */
  readonly part: ComponentPart;
  /** @internal */
  readonly delayTicks: number;
  /** @internal */
  readonly followUps: readonly GameEvent[];

  /** @internal */
  constructor(part: ComponentPart, delayTicks = 0, followUps: readonly GameEvent[] = []) {
    this.part = part;
    this.delayTicks = delayTicks;
    this.followUps = followUps;
  }

  /** The same event, due this many ticks of its subject's timeline later. */
  after(ticks: number): GameEvent {
    if (!(ticks >= 0 && Number.isInteger(ticks)))
      throw new Error(`an event's delay must be a whole number of ticks, not ${ticks}`);
    return new GameEvent(this.part, ticks, this.followUps);
  }

  /** The same event, with others about the same subject that are raised once it has been handled. */
  followedBy(...events: GameEvent[]): GameEvent {
    return new GameEvent(this.part, this.delayTicks, [...this.followUps, ...events]);
  }
}

/** An event waits as an entity, so that it is rolled back, predicted and taken across borders like any other. */
export const Queued = declareComponent(
  "$event",
  {
    raisedTick: tick(),
    /** Its place among those raised in that tick. */
    turn: int(0, 1 << 20),
    /** On its subject's timeline. For a follow-up that is still `waiting`, it is the delay. */
    due: tick(),
    waiting: bool(),
    hasFollowUps: bool(),
    /** The world's tick at which it was first found due, plus one. */
    ready: tick(),
  },
  "predictors",
);

/** Declares a kind of event: something that one part of the rules raises and others handle. List it in the game's `events`. */
export function event<F extends Fields>(
  name: string,
  fields: F,
  { priority = 0, maxAgeTicks = 60 }: EventOptions = {},
): EventType<F> {
  if (!Number.isFinite(priority) || !(maxAgeTicks >= 0))
    throw new Error(`event "${name}" needs a priority that is a number, and a maxAgeTicks of 0 or more`);
  const component = declareComponent(`event:${name}`, fields, "predictors");
  const make = (values?: Partial<Values<F>>): GameEvent => new GameEvent(component(values));
  return Object.assign(make, { fields, component, priority, maxAgeTicks });
}
