import type { Entity } from "../sim/entity.ts";
import type { Post } from "../sim/message.ts";
import type { World } from "../sim/world.ts";
import type { WorldView } from "../sim/world-view.ts";
import type { ScriptValue } from "./binding.ts";

/** Where and why a script stopped in a match. */
export interface ScriptFault {
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

/** A game's loaded scripts. They hold nothing of any match, so they belong in its content. */
export interface Scripts<W = World> {
  /** Gives an entity a script in place of any that it has, with its variables at their starting values. */
  attach(world: W, entity: Entity, path: string): void;
  /** The functions in the table that a file returns, sorted. Nested tables give dotted names: "states.run". */
  hooks(path: string): readonly string[];
  /**
   * Runs `hook(self, ...args)`, and returns the number or boolean that it returned. It is undefined, and nearly
   * free, if the entity has no script, no such hook, or its script is off. A fault is recorded, not thrown.
   */
  call(world: W, entity: Entity, hook: string, ...args: ScriptValue[]): number | boolean | undefined;
  /** Whether an entity has a script that the host has not switched off. */
  isOn(world: WorldView, entity: Entity): boolean;
  /** One of the `vars` of an entity's script, or undefined if it has no such variable. */
  variable(world: WorldView, entity: Entity, name: string): number | boolean | Entity | undefined;
  /** The first fault of each script that has had one. They are part of the world, so a view can show them. */
  faults(world: WorldView): readonly ScriptFault[];
  /** Call it in the host's `tick`. It switches off each script that faulted, and warns "file:line: message". */
  review(world: WorldView, post: Pick<Post, "record" | "warn">): void;
}
