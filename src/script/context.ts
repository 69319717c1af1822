import type { Entity } from "../sim/entity.ts";
import type { World } from "../sim/world.ts";
import type { ScriptBinding, ScriptValue } from "./binding.ts";
import type { Variable } from "./variables.ts";
import type { Vm } from "./vm.ts";

/** One loaded file. */
export interface Script {
  readonly number: number;
  readonly path: string;
  /** Each function's handle for `Stack.pushKept`, and the line that it starts on. */
  readonly hooks: Map<string, { readonly handle: number; readonly line: number }>;
  readonly variables: Map<string, Variable>;
}

/** What the functions that scripts call know of the call that they are in. */
export interface Context<W extends World> {
  readonly vm: Vm;
  readonly binding: ScriptBinding<W>;
  /** It throws at the top level of a file, where there is none. */
  readonly world: W;
  /** The entity whose script is running. */
  readonly self: Entity;
  scriptOf(world: W, entity: Entity): Script | undefined;
  call(world: W, entity: Entity, hook: string, ...args: ScriptValue[]): number | boolean | undefined;
}
