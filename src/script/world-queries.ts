import { ShapeHit } from "../physics/hit.ts";
import { shapePenetration } from "../physics/pair.ts";
import { ConvexShape } from "../physics/shape.ts";
import type { Solid } from "../physics/solid.ts";
import { type Entity, NO_ENTITY } from "../sim/entity.ts";
import type { World } from "../sim/world.ts";
import { lacking } from "./binding.ts";
import { Scripted } from "./components.ts";
import type { Context } from "./context.ts";
import { COST } from "./limits.ts";
import type { HostFunctions } from "./pure-functions.ts";
import { RECORD, recordKindAt, shapeOf } from "./records.ts";
import type { Stack } from "./stack.ts";

/** A body rests on the ground without overlapping it, so shapes this near count as colliding. */
const REACH = 1 / 128;
const grownShapes = new WeakMap<ConvexShape, ConvexShape>();
const found = new ShapeHit();

function grown(shape: ConvexShape): ConvexShape {
  const known = grownShapes.get(shape);
  if (known) return known;
  const larger = new ConvexShape(shape.corners, shape.radius + REACH);
  grownShapes.set(shape, larger);
  return larger;
}

function setNumber(stack: Stack, name: string, value: number): void {
  stack.pushText(name);
  stack.pushNumber(value);
  stack.setMember();
}

function pushHit(stack: Stack, hit: ShapeHit, other: Entity, outward = 0): void {
  stack.pushTable(7);
  stack.pushText("other");
  stack.pushEntity(other);
  stack.setMember();
  setNumber(stack, "x", hit.pointX + outward * hit.normalX);
  setNumber(stack, "y", hit.pointY + outward * hit.normalY);
  setNumber(stack, "normal_x", hit.normalX);
  setNumber(stack, "normal_y", hit.normalY);
}

/** What scripts can ask of the world as a whole. Each `push` leaves one value on the stack. */
export class WorldQueries<W extends World> {
  private readonly context: Context<W>;
  private readonly overlapped: Solid[] = [];
  private ignored = NO_ENTITY;
  private readonly filter = {
    accept: (solid: Solid): boolean => this.ignored === NO_ENTITY || this.entityOf(solid) !== this.ignored,
  };

  constructor(context: Context<W>) {
    this.context = context;
  }

  functions(): HostFunctions {
    const { context } = this;
    const { stack } = context.vm;
    return {
      tick() {
        stack.pushNumber(context.binding.tick?.(context.world) ?? context.world.tick);
        return 1;
      },
      random(args) {
        const { random } = context.world;
        if (!args.has(0)) {
          stack.pushNumber(random.next());
          return 1;
        }
        const min = args.has(1) ? args.number(0) : 1;
        const max = args.number(args.has(1) ? 1 : 0);
        if (!(Number.isInteger(min) && Number.isInteger(max) && min <= max)) {
          throw new Error(`math.random needs whole numbers with the smaller first, not ${min} and ${max}`);
        }
        stack.pushNumber(random.int(min, max));
        return 1;
      },
      entities: (args) => {
        this.pushEntities(args.has(0) ? args.text(0) : undefined);
        return 1;
      },
      sweep: (args) => {
        const kind = recordKindAt(stack, 1);
        if (kind < RECORD.circle) throw args.refusal(0, "a circle, a box or a capsule");
        const shape = shapeOf(kind, stack.recordAt(1, 1), stack.recordAt(1, 2));
        this.pushSweep(shape, args.number(1), args.number(2), args.number(3), args.number(4), context.self);
        return 1;
      },
    };
  }

  /** The solid of `ignored` is left out. */
  pushSweep(shape: ConvexShape, x: number, y: number, dx: number, dy: number, ignored: Entity): void {
    const { vm, binding, world } = this.context;
    vm.charge(COST.query);
    const solids = binding.solids?.(world) ?? lacking("level to sweep through", "solids");
    this.ignored = ignored;
    const hit = solids.sweep(shape, x, y, dx, dy, this.filter, found);
    if (!hit) {
      vm.stack.push(undefined);
      return;
    }
    pushHit(vm.stack, hit, hit.solid ? this.entityOf(hit.solid) : NO_ENTITY);
    setNumber(vm.stack, "distance", hit.distance);
    setNumber(vm.stack, "time", hit.time);
  }

  /** Entities come first, in the game's order, and then the level. */
  pushCollisions(entity: Entity, ownShape: ConvexShape, x: number, y: number): void {
    const { vm, binding, world } = this.context;
    const shape = grown(ownShape);
    const touched: Entity[] = [];
    const consider = (other: Entity, otherShape: ConvexShape, otherX: number, otherY: number): void => {
      const hit = shapePenetration(shape, x, y, otherShape, otherX, otherY, found);
      if (!hit) return;
      pushHit(vm.stack, hit, other, REACH / 2);
      setNumber(vm.stack, "depth", Math.max(0, hit.depth - REACH));
      vm.stack.setItem(touched.push(other));
    };
    vm.charge(COST.query);
    vm.stack.pushTable();
    for (const other of this.entities()) {
      vm.charge(COST.entity);
      const otherShape = other === entity ? undefined : binding.shape?.(world, other);
      const position = otherShape && binding.position?.(world, other);
      if (otherShape && position) consider(other, otherShape, position.x, position.y);
    }
    this.ignored = entity;
    for (const solid of binding.solids?.(world).overlapping(shape, x, y, this.filter, this.overlapped) ??
      []) {
      vm.charge(COST.entity);
      const other = this.entityOf(solid);
      if (other === NO_ENTITY || !touched.includes(other)) consider(other, solid.shape, solid.x, solid.y);
    }
  }

  private pushEntities(kind: string | undefined): void {
    const { vm, binding, world } = this.context;
    if (kind !== undefined && !binding.kind) lacking("kinds of entity", "kind");
    vm.charge(COST.search);
    vm.stack.pushTable();
    let count = 0;
    for (const entity of this.entities()) {
      vm.charge(COST.entity);
      if (kind !== undefined && binding.kind?.(world, entity) !== kind) continue;
      vm.stack.pushEntity(entity);
      vm.stack.setItem(++count);
    }
  }

  private entities(): Iterable<Entity> {
    const { binding, world } = this.context;
    return binding.entities?.(world) ?? Array.from(world.query(Scripted), ([entity]) => entity);
  }

  private entityOf(solid: Solid): Entity {
    return this.context.binding.entityOfSolid?.(this.context.world, solid) ?? NO_ENTITY;
  }
}
