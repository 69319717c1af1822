import { childOf, type Entity, suggest } from "trifulca";
import type { Bout } from "../bout.ts";
import { Match, Thing, WORLD_REACH } from "../components.ts";
import type { Kit } from "../content/kit.ts";
import { type BrawlWorld, thingKindOf } from "../world.ts";

/** For each fighter, and for the stage. One more replaces the one that is nearest its end. */
const MOST_THINGS = 12;

/** The fighter's or the stage's folder that an entity comes from. */
export function kitOf(bout: Bout, entity: Entity): Kit {
  const thing = bout.world.find(entity, Thing);
  return thing ? thingKindOf(bout.world, thing).kit : (bout.actorAt(entity)?.kind ?? bout.stage);
}

/** The tick in which a thing's `tick` hook will next be called. */
export function nextThingTick({ tick, thingsHaveBegun }: Bout): number {
  return thingsHaveBegun ? tick + 1 : tick;
}

export function withinWorld(metres: number): number {
  return Math.max(-WORLD_REACH, Math.min(WORLD_REACH, metres));
}

function makeRoom(world: BrawlWorld, parent: Entity): void {
  const owner = world.owner(parent);
  const own = [...world.query(Thing)].filter(([entity]) => world.owner(entity) === owner);
  if (own.length < MOST_THINGS) return;
  const isAbove = (entity: Entity, below: Entity): boolean =>
    world.exists(below) && (below === entity || isAbove(entity, world.parent(below)));
  const [oldest] = own
    .filter(([entity]) => !isAbove(entity, parent))
    .sort((a, b) => a[1].untilTick - b[1].untilTick);
  if (!oldest) throw new Error(`things are nested ${MOST_THINGS} deep, and there is no room for another`);
  world.despawn(oldest[0]);
}

export function addThing(bout: Bout, parent: Entity, name: string, x: number, y: number): Entity {
  const { world } = bout;
  const { things, folder } = kitOf(bout, parent);
  const kind = things.get(name);
  if (!kind) throw new Error(`${folder} has no thing "${name}"; ${suggest(name, [...things.keys()])}`);
  makeRoom(world, parent);
  const sinceTick = nextThingTick(bout);
  const { facingLeft = false } = world.find(parent, Thing) ?? bout.actorAt(parent)?.fighter ?? {};
  const place = { x: withinWorld(x), y: withinWorld(y), facingLeft };
  const entity = world.spawn(
    Thing({
      kind: world.content.things.indexOf(kind),
      ...place,
      sinceTick,
      untilTick: sinceTick + kind.lifeTicks,
    }),
    childOf(parent),
  );
  world.content.scripts.attach(world, entity, kind.script);
  return entity;
}

export function runStage({ world, phase, tick }: Bout): void {
  if (phase === "fight")
    world.content.scripts.call(world, world.root, "tick", tick - world.get(world.root, Match).startTick);
}

/** A thing whose script is off would hang there harmless, so it goes. */
export function runThings(bout: Bout): void {
  const { world, tick } = bout;
  const { scripts } = world.content;
  bout.thingsHaveBegun = true;
  for (const [entity, thing] of world.query(Thing)) {
    const isGone = Math.max(Math.abs(thing.x), Math.abs(thing.y)) >= WORLD_REACH;
    if (isGone || tick >= thing.untilTick || !scripts.isOn(world, entity)) world.despawn(entity);
    else if (tick >= thing.sinceTick) scripts.call(world, entity, "tick", tick - thing.sinceTick);
  }
}
