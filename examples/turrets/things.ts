import {
  boxShape,
  childOf,
  circleShape,
  component,
  type Entity,
  type Fields,
  fixed,
  int,
  math,
  oneOf,
  Solids,
  string,
  type World,
} from "trifulca";
import type { ScriptBinding, Scripts } from "trifulca/script";

export const FIELD = 10;
export const RADII = { runner: 0.5, turret: 0.75, bolt: 0.25 };

const place = fixed(-2 * FIELD, 2 * FIELD, 1 / 256);
export const Thing = component("thing", {
  kind: oneOf(["runner", "turret", "bolt"]),
  x: place,
  y: place,
  health: int(0, 100),
  animation: string(16),
});

export const WALLS = [
  { x: -FIELD - 0.5, y: 0, shape: boxShape(1, 2 * FIELD + 2) },
  { x: FIELD + 0.5, y: 0, shape: boxShape(1, 2 * FIELD + 2) },
  { x: 0, y: -FIELD - 0.5, shape: boxShape(2 * FIELD, 1) },
  { x: 0, y: FIELD + 0.5, shape: boxShape(2 * FIELD, 1) },
  { x: 5, y: 0, shape: boxShape(1, 4) },
];
export const level = new Solids(WALLS);
export const shapes = {
  runner: circleShape(RADII.runner),
  turret: circleShape(RADII.turret),
  bolt: circleShape(RADII.bolt),
};

type ScriptedWorld = World<Fields, { readonly scripts: Scripts<ScriptedWorld> }>;

/** How this game's entities look to its scripts. */
export const binding: ScriptBinding<ScriptedWorld> = {
  entities: (world) => Array.from(world.query(Thing), ([entity]) => entity),
  name: (world, entity) => world.owner(entity)?.name ?? world.get(entity, Thing).kind,
  kind: (world, entity) => world.get(entity, Thing).kind,
  position: (world, entity) => world.find(entity, Thing),
  shape: (world, entity) => shapes[world.get(entity, Thing).kind],
  moveTo(world, entity, x, y) {
    const thing = world.get(entity, Thing);
    if (thing.kind === "runner") throw new Error("only its player can move a runner");
    thing.x = x;
    thing.y = y;
  },
  animation: (world, entity) => world.get(entity, Thing).animation,
  setAnimation(world, entity, name) {
    world.get(entity, Thing).animation = name;
  },
  addChild(world, parent, name, x, y): Entity {
    if (name !== "bolt") throw new Error(`there is no "${name}" to add; there is only "bolt"`);
    const child = world.spawn(Thing({ kind: "bolt", x, y }), childOf(parent));
    world.content.scripts.attach(world, child, "bolt.lua");
    return child;
  },
  remove: (world, entity) => world.despawn(entity),
  damage(world, target, amount) {
    const thing = world.get(target, Thing);
    thing.health = math.clamp(thing.health - amount, 0, 100);
  },
  solids: () => level,
  properties: { health: { get: (world, entity) => world.get(entity, Thing).health } },
};
