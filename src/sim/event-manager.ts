import type { Fields, Values } from "../wire/field.ts";
import { type Entity, NO_ENTITY, slotOf } from "./entity.ts";
import { type AnyEventType, Queued } from "./event.ts";
import type { System } from "./game.ts";
import { Mirrored, SentTo } from "./marks.ts";
import { timeOn } from "./timeline.ts";
import type { World } from "./world.ts";

/** Past this many in a tick, handlers are surely raising each other without end. */
const MOST_A_TICK = 20_000;

/** What a handler is told besides the event's values. */
export interface Occasion {
  /** The entity that it was raised about, which may be gone by now, or `NO_ENTITY`. */
  readonly subject: Entity;
  /** Its time stamp: the tick in which it was raised. */
  readonly raisedTick: number;
}

/** What `on` makes. */
export interface EventHandler<I extends Fields = Fields, Content = unknown> {
  /** @internal */
  readonly type: AnyEventType;
  handle(world: World<I, Content>, values: Values<Fields>, occasion: Occasion): void;
}

/** Pairs a kind of event with what to do about it. A kind may have several handlers, which run in the order given. */
export function on<F extends Fields, I extends Fields = Fields, Content = unknown>(
  type: AnyEventType<F>,
  handle: (world: World<I, Content>, values: Values<F>, occasion: Occasion) => void,
): EventHandler<I, Content> {
  return { type, handle };
}

export interface EventManagerOptions {
  /** How many it runs in a tick before the rest wait. Those past their age run even so. The default is no limit. */
  readonly perTick?: number;
}

interface Due {
  readonly entity: Entity;
  readonly type: AnyEventType;
  readonly isOverdue: boolean;
  readonly ready: number;
  readonly raisedTick: number;
  readonly turn: number;
}

/** Slots have no say in the order, since a client's differ from the host's. */
function byUrgency(a: Due, b: Due): number {
  const overdue = Number(b.isOverdue) - Number(a.isOverdue);
  return (
    overdue ||
    b.type.priority - a.type.priority ||
    a.ready - b.ready ||
    a.raisedTick - b.raisedTick ||
    a.turn - b.turn
  );
}

/** Undefined unless the entity is an event of one of these kinds whose time has come. */
function dueOf(world: World, entity: Entity, types: readonly AnyEventType[]): Due | undefined {
  const type = types.find(({ component }) => world.has(entity, component));
  if (!type) return undefined;
  const [queued, { target }] = [world.get(entity, Queued), world.get(entity, SentTo)];
  // One about an entity of another zone is on its way there.
  if (queued.waiting || (world.schema.zoned && world.has(target, Mirrored))) return undefined;
  if (queued.ready === 0 && timeOn(world, target) < queued.due) return undefined;
  queued.ready ||= world.tick + 1;
  const { ready, raisedTick, turn } = queued;
  return { entity, type, isOverdue: world.tick + 1 - ready >= type.maxAgeTicks, ready, raisedTick, turn };
}

function run<I extends Fields, Content>(
  world: World<I, Content>,
  { entity, type }: Due,
  handlers: readonly EventHandler<I, Content>[],
): void {
  const { raisedTick, hasFollowUps } = world.get(entity, Queued);
  const occasion = { subject: world.get(entity, SentTo).target, raisedTick };
  const table = world.state.table(world.schema.indexOf(type.component));
  const values = type.component.layout.read(table, slotOf(entity) * table.stride);
  const followUps = hasFollowUps ? world.children(entity) : [];
  followUps.sort((a, b) => world.get(a, Queued).turn - world.get(b, Queued).turn);
  for (const followUp of followUps) world.setParent(followUp, NO_ENTITY);
  world.vacate(entity, false);
  for (const handler of handlers) if (handler.type === type) handler.handle(world, values, occasion);
  for (const followUp of followUps) if (world.exists(followUp)) world.enqueue(followUp);
}

/**
 * Makes the system that runs events of the kinds that it has handlers for: the overdue first, then by priority, then
 * the oldest. What a handler raises with no delay takes its place among them at once.
 */
export function eventManager<I extends Fields = Fields, Content = unknown>(
  handlers: readonly EventHandler<I, Content>[],
  { perTick = Number.POSITIVE_INFINITY }: EventManagerOptions = {},
): System<I, Content> {
  if (!(perTick >= 0)) throw new Error(`eventManager: perTick must be 0 or more, not ${perTick}`);
  const types = [...new Set(handlers.map(({ type }) => type))];
  return (world) => {
    const due: Due[] = [];
    let fresh = Array.from(world.query(Queued), ([entity]) => entity);
    for (let count = 0; ; count++) {
      for (const each of fresh.map((entity) => dueOf(world, entity, types))) if (each) due.push(each);
      if (fresh.length > 0) due.sort((a, b) => byUrgency(b, a));
      const next = due.pop();
      if (!next || (count >= perTick && !next.isOverdue)) return;
      if (count === MOST_A_TICK)
        throw new Error(
          `"${next.type.component.name}" keeps being raised within one tick; give it a delay with after(1)`,
        );
      const known = world.raised.length;
      if (world.exists(next.entity)) run(world, next, handlers);
      fresh = world.raised.slice(known);
    }
  };
}
