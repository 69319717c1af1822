import type { ConvexShape } from "../physics/shape.ts";
import { type Entity, NO_ENTITY } from "../sim/entity.ts";
import type { World } from "../sim/world.ts";
import { lacking, type ScriptArguments, type ScriptProperty, type ScriptValue } from "./binding.ts";
import type { Context } from "./context.ts";
import { COST, LARGEST_FAMILY } from "./limits.ts";
import type { WorldQueries } from "./world-queries.ts";

/** What a getter or a method returns when it has pushed its result itself. */
export const PUSHED = Symbol("pushed");
export type Outcome = ScriptValue | typeof PUSHED | undefined;

export interface Property<W> {
  get(world: W, entity: Entity): Outcome;
  readonly set?: ScriptProperty<W>["set"];
}

export type Method<W> = (world: W, entity: Entity, args: ScriptArguments) => Outcome;

/** The properties that entities have in every game. `exists` is answered before any of them. */
export function engineProperties<W extends World>({ binding, vm }: Context<W>): Record<string, Property<W>> {
  const position = (world: W, entity: Entity): { readonly x: number; readonly y: number } | undefined =>
    binding.position ? binding.position(world, entity) : lacking("positions", "position");
  return {
    exists: { get: () => true },
    name: { get: (world, entity) => binding.name?.(world, entity) ?? lacking("names", "name") },
    kind: { get: (world, entity) => binding.kind?.(world, entity) ?? lacking("kinds of entity", "kind") },
    x: { get: (world, entity) => position(world, entity)?.x },
    y: { get: (world, entity) => position(world, entity)?.y },
    parent: { get: (world, entity) => ({ entity: world.parent(entity) }) },
    children: {
      get(world, entity) {
        const children = world.children(entity);
        vm.charge(COST.search + COST.entity * children.length);
        vm.stack.pushTable();
        for (const [index, child] of children.entries()) {
          vm.stack.pushEntity(child);
          vm.stack.setItem(index + 1);
        }
        return PUSHED;
      },
    },
    animation: {
      get: (world, entity) => binding.animation?.(world, entity) ?? lacking("animations", "animation"),
      set(world, entity, value) {
        if (!binding.setAnimation) lacking("way to change an animation", "setAnimation");
        binding.setAnimation(world, entity, value.text(0));
      },
    },
  };
}

function topOf(world: World, entity: Entity): Entity {
  let top = entity;
  while (world.parent(top) !== NO_ENTITY) top = world.parent(top);
  return top;
}

/** Each new child may have a script with a budget of its own, so their number needs a limit too. */
function checkRoomForChild(world: World, parent: Entity): void {
  const top = topOf(world, parent);
  let size = 0;
  for (let slot = 0; slot < world.state.slotCount; slot++) {
    const entity = world.state.entityIn(slot);
    if (entity !== top && topOf(world, entity) === top) size++;
  }
  if (size < LARGEST_FAMILY) return;
  throw new Error(`an entity can have at most ${LARGEST_FAMILY} others beneath it; remove some first`);
}

/** The methods that entities have in every game. */
export function engineMethods<W extends World>(
  context: Context<W>,
  queries: WorldQueries<W>,
): Record<string, Method<W>> {
  const { binding, vm } = context;
  const positionOf = (world: W, entity: Entity): { readonly x: number; readonly y: number } => {
    if (!binding.position) lacking("positions", "position");
    const position = binding.position(world, entity);
    if (!position) throw new Error("this entity has no position");
    return position;
  };
  const shapeOf = (world: W, entity: Entity): ConvexShape => {
    if (!binding.shape) lacking("shapes", "shape");
    const shape = binding.shape(world, entity);
    if (!shape) throw new Error("this entity has no shape");
    return shape;
  };
  const moveTo = (world: W, entity: Entity, x: number, y: number): undefined => {
    if (!binding.moveTo) lacking("way to move an entity", "moveTo");
    binding.moveTo(world, entity, x, y);
  };
  return {
    move(world, entity, args) {
      const { x, y } = positionOf(world, entity);
      return moveTo(world, entity, x + args.number(0), y + args.number(1));
    },
    move_to: (world, entity, args) => moveTo(world, entity, args.number(0), args.number(1)),
    add_child(world, entity, args) {
      if (!binding.addChild) lacking("way to add a child", "addChild");
      vm.charge(COST.spawn);
      checkRoomForChild(world, entity);
      return { entity: binding.addChild(world, entity, args.text(0), args.number(1, 0), args.number(2, 0)) };
    },
    remove(world, entity) {
      if (!binding.remove) lacking("way to remove an entity", "remove");
      vm.charge(COST.search);
      binding.remove(world, entity);
      return undefined;
    },
    damage(world, target, args) {
      if (!binding.damage) lacking("damage", "damage");
      vm.charge(COST.search);
      const source = context.self;
      const dealt = args.number(0);
      const changed = context.call(world, target, "damaged", dealt, { entity: source });
      const amount = typeof changed === "number" ? changed : dealt;
      if (world.exists(target)) binding.damage(world, target, amount, source);
      return amount;
    },
    collisions(world, entity) {
      const { x, y } = positionOf(world, entity);
      queries.pushCollisions(entity, shapeOf(world, entity), x, y);
      return PUSHED;
    },
    sweep(world, entity, args) {
      const { x, y } = positionOf(world, entity);
      queries.pushSweep(shapeOf(world, entity), x, y, args.number(0), args.number(1), entity);
      return PUSHED;
    },
  };
}
