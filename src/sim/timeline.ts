/**
 * Clocks that can be paused, slowed and nested. A timeline's time is a function of the tick, so one that runs costs
 * nothing to send, and a view can read it between ticks.
 */
import { bool } from "../wire/choice-fields.ts";
import { struct } from "../wire/compound-fields.ts";
import type { Values } from "../wire/field.ts";
import { fixed, tick } from "../wire/number-fields.ts";
import { declareComponent } from "./component.ts";
import { type Entity, NO_ENTITY } from "./entity.ts";
import type { World } from "./world.ts";
import type { WorldView } from "./world-view.ts";

const PARTS = 1 << 16;
const FASTEST = 256;
const LONGEST_TICK = 1 << 20;

const instant = struct({ whole: tick(), part: fixed(0, 1, 1 / PARTS, { smooth: false }) });
const pace = struct({
  speed: fixed(0, FASTEST, 1 / 1024, { smooth: false }),
  tickSize: fixed(1 / 1024, LONGEST_TICK, 1 / 1024, { smooth: false }),
  paused: bool(),
});

/**
 * List it among a game's components to use timelines, and change it only by `setTimeline`. It read `at` when the
 * timeline around it read `since`; it has run at `pace` from then, and at `paceBefore` up to then.
 */
export const Timeline = declareComponent(
  "$timeline",
  { at: instant, since: instant, pace, paceBefore: pace, changedTick: tick() },
  "all",
);

/** How a timeline runs, against the one around it. */
export interface Pace {
  /** From 0 to 256. */
  readonly speed: number;
  /** How many ticks of the timeline around it make one of its own, at a speed of 1. */
  readonly tickSize: number;
  readonly paused: boolean;
}

type Instant = (typeof instant)["initial"];

const STEADY: Pace = { speed: 1, tickSize: 1, paused: false };
const timeAt = ({ whole, part }: Instant): number => whole + part;

/** Rounding up, so that no tick of a timeline comes twice. */
function instantOf(time: number): Instant {
  const whole = Math.floor(time);
  return { whole, part: Math.ceil((time - whole) * PARTS) / PARTS };
}

function read(timeline: Values<(typeof Timeline)["fields"]>, outerTime: number): number {
  const passed = outerTime - timeAt(timeline.since);
  const { speed, tickSize, paused } = passed < 0 ? timeline.paceBefore : timeline.pace;
  return timeAt(timeline.at) + (paused ? 0 : (passed * speed) / tickSize);
}

function around(world: WorldView, entity: Entity): Entity {
  return entity === world.root ? NO_ENTITY : world.parent(entity) || world.root;
}

function timeWithin(world: WorldView, entity: Entity, worldTime: number): number {
  if (entity === NO_ENTITY) return worldTime;
  const outerTime = timeWithin(world, around(world, entity), worldTime);
  const timeline = world.find(entity, Timeline);
  return timeline ? read(timeline, outerTime) : outerTime;
}

/**
 * What an entity's clock reads, in its own ticks and with their fraction. That clock is the timeline of the entity or of
 * its nearest ancestor with one, or else the root's, or else `world.tick`. A view passes `scene.timeOf(entity)`.
 */
export function timeOn(world: WorldView, entity: Entity, worldTime: number = world.tick): number {
  return world.schema.find(Timeline) < 0 ? worldTime : timeWithin(world, entity || world.root, worldTime);
}

/** How many whole ticks of an entity's clock fell in this one of the world's. Run its rules that many times. */
export function ticksOn(world: WorldView, entity: Entity): number {
  return Math.floor(timeOn(world, entity)) - Math.floor(timeOn(world, entity, world.tick - 1));
}

/** Changes an entity's timeline from the next tick on, or gives it one. No clock jumps. The root's is the whole room's. */
export function setTimeline(world: World, entity: Entity, changes: Partial<Pace>): void {
  const outerTime = timeWithin(world, around(world, entity), world.tick);
  const timeline = world.find(entity, Timeline);
  const current = timeline?.pace ?? STEADY;
  const { speed = current.speed, tickSize = current.tickSize, paused = current.paused } = changes;
  if (timeline && speed === current.speed && tickSize === current.tickSize && paused === current.paused)
    return;
  const at = instantOf(timeline ? read(timeline, outerTime) : outerTime);
  const paceBefore = timeline?.changedTick === world.tick ? timeline.paceBefore : current;
  // Rounded down, `since` is never ahead of the timeline around it, which would make this one run backward.
  const since = instantOf(Math.floor(outerTime * PARTS) / PARTS);
  world.add(
    entity,
    Timeline({ at, since, pace: { speed, tickSize, paused }, paceBefore, changedTick: world.tick }),
  );
}
