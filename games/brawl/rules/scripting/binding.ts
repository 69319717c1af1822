import { type Entity, suggest } from "trifulca";
import type { ScriptBinding } from "trifulca/script";
import { boutOf } from "../bout.ts";
import { MOST_DAMAGE, Thing } from "../components.ts";
import { wound } from "../fighting/blows.ts";
import { nudge } from "../fighting/footing.ts";
import { crateOf } from "../stage/arena.ts";
import { type BrawlWorld, thingKindOf } from "../world.ts";
import { methods, startState } from "./methods.ts";
import { properties } from "./properties.ts";
import { crateAt, fighterAt, kindNameOf, refuse } from "./subjects.ts";
import { addThing, nextThingTick, withinWorld } from "./things.ts";

const ORIGIN = { x: 0, y: 0 };

/** How Brawl's fighters, things, crates and stage look to a script. */
export const binding: ScriptBinding<BrawlWorld> = {
  properties,
  methods,
  tick: (world) => boutOf(world).tick,
  kind: kindNameOf,
  solids: (world) => boutOf(world).arena.solids,
  entityOfSolid: (_, solid) => crateOf(solid),
  addChild: (world, parent, name, x, y) => addThing(boutOf(world), parent, name, x, y),

  entities(world) {
    const { actors, arena } = boutOf(world);
    const entities: Entity[] = [];
    for (const actor of actors) if (!actor.is("out")) entities.push(actor.entity);
    for (const [entity] of world.query(Thing)) entities.push(entity);
    for (const { entity, inLane } of arena.crates) if (inLane) entities.push(entity);
    return entities;
  },
  name(world, entity) {
    const thing = world.find(entity, Thing);
    if (thing) return thingKindOf(world, thing).name;
    const bout = boutOf(world);
    return (
      bout.actorAt(entity)?.kind.name ?? (entity === world.root ? bout.stage.name : kindNameOf(world, entity))
    );
  },
  position: (world, entity) =>
    boutOf(world).actorAt(entity)?.body ??
    world.find(entity, Thing) ??
    crateAt(world, entity)?.pose ??
    ORIGIN,
  shape(world, entity) {
    const actor = boutOf(world).actorAt(entity);
    if (actor) return actor.kind.shape;
    const thing = world.find(entity, Thing);
    if (thing) return thingKindOf(world, thing).shape;
    const crate = crateAt(world, entity);
    return crate?.inLane ? crate.shape : undefined;
  },
  moveTo(world, entity, x, y) {
    const thing = world.find(entity, Thing);
    if (thing) {
      thing.x = withinWorld(x);
      thing.y = withinWorld(y);
      return;
    }
    // Swept, so that no script can put a fighter inside the stage.
    const actor = fighterAt(world, entity, "moving");
    const [dx, dy] = [withinWorld(x) - actor.body.x, withinWorld(y) - actor.body.y];
    nudge(boutOf(world).arena, actor, dx, dy);
    if (Math.abs(dx) + Math.abs(dy) > actor.kind.body.height) world.teleport(entity);
  },
  animation(world, entity) {
    const thing = world.find(entity, Thing);
    return (
      (thing
        ? thingKindOf(world, thing).animations[thing.animation]
        : boutOf(world).actorAt(entity)?.state.name) ?? ""
    );
  },
  setAnimation(world, entity, name) {
    const thing = world.find(entity, Thing);
    if (!thing) {
      startState(fighterAt(world, entity, "assigning animation"), name);
      return;
    }
    const { animations } = thingKindOf(world, thing);
    if (!animations.includes(name))
      throw new Error(`there is no animation "${name}"; ${suggest(name, animations)}`);
    thing.animation = animations.indexOf(name);
    thing.sinceTick = nextThingTick(boutOf(world));
  },
  remove(world, entity) {
    if (!world.has(entity, Thing)) refuse(world, entity, "remove", "a thing");
    world.despawn(entity);
  },
  damage(world, target, amount, source) {
    const bout = boutOf(world);
    const victim = bout.actorAt(target);
    if (victim && bout.phase === "fight")
      wound(victim, Math.min(MOST_DAMAGE, Math.round(amount)), bout.masterOf(source));
  },
};
