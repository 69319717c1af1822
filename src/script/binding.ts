import type { ConvexShape } from "../physics/shape.ts";
import type { Solid } from "../physics/solid.ts";
import type { Solids } from "../physics/solids.ts";
import type { Entity } from "../sim/entity.ts";

/** What a game can pass to a script. An entity is wrapped, to tell it from a number; `NO_ENTITY` is nil. */
export type ScriptValue = number | boolean | string | { readonly entity: Entity };

/**
 * What a script passed, counted from 0. A setter's value is at 0. Each reader throws a clear error for a
 * wrong type, NaN or infinity. It is good only until the method or setter returns.
 */
export interface ScriptArguments {
  /** `fallback` stands in for nil. */
  number(index: number, fallback?: number): number;
  boolean(index: number): boolean;
  text(index: number): string;
  /** It may have been despawned: ask `world.exists`. */
  entity(index: number): Entity;
  /** Whether it is there and not nil. */
  has(index: number): boolean;
}

/** A member that a game adds to entities, as in `self.facing`. */
export interface ScriptProperty<W> {
  get(world: W, entity: Entity): ScriptValue | undefined;
  set?(world: W, entity: Entity, value: ScriptArguments): void;
}

/**
 * How a game's entities look to scripts. A script that uses what is left out gets a clear error, and an `Error`
 * thrown here becomes a fault at the script's line. The entity that a function is called on always exists.
 */
export interface ScriptBinding<W> {
  /** The default is `world.tick`. */
  tick?(world: W): number;
  /** What `world.entities` lists and `collisions` considers. The default is every entity with a script. */
  entities?(world: W): Iterable<Entity>;
  name?(world: W, entity: Entity): string;
  kind?(world: W, entity: Entity): string;
  position?(world: W, entity: Entity): { readonly x: number; readonly y: number } | undefined;
  /** About its position. */
  shape?(world: W, entity: Entity): ConvexShape | undefined;
  /** Throw for an entity that is not kinematic. */
  moveTo?(world: W, entity: Entity, x: number, y: number): void;
  animation?(world: W, entity: Entity): string;
  setAnimation?(world: W, entity: Entity, name: string): void;
  addChild?(world: W, parent: Entity, name: string, x: number, y: number): Entity;
  remove?(world: W, entity: Entity): void;
  /** Runs after the target's `damaged` hook, with the amount that the hook left. */
  damage?(world: W, target: Entity, amount: number, source: Entity): void;
  /** The level, for sweeps and collisions. */
  solids?(world: W): Solids;
  /** The entity that a solid stands for, or `NO_ENTITY` for plain level. */
  entityOfSolid?(world: W, solid: Solid): Entity;
  readonly properties?: Readonly<Record<string, ScriptProperty<W>>>;
  readonly methods?: Readonly<
    Record<string, (world: W, entity: Entity, args: ScriptArguments) => ScriptValue | undefined>
  >;
}

/** The error for a script that uses what its game does not provide. */
export function lacking(used: string, needed: keyof ScriptBinding<unknown>): never {
  throw new Error(`this game has no ${used}: its script binding lacks "${needed}"`);
}
