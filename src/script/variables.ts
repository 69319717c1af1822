import { type Entity, NO_ENTITY, slotOf } from "../sim/entity.ts";
import type { WorldView } from "../sim/world-view.ts";
import { type Field, looseStore } from "../wire/field.ts";
import { fixed, int } from "../wire/number-fields.ts";
import { Scripted } from "./components.ts";
import { RECORD } from "./records.ts";
import type { Arguments } from "./stack.ts";

/** One entry of a script's `vars`. */
export interface Variable {
  readonly kind: number;
  /** Its word in a row of `Scripted`. */
  readonly offset: number;
  /** How a number is rounded and clamped. */
  readonly field: Field<number>;
}

/** The field that holds a variable of one of the `RECORD` kinds. It throws for a bad range. */
export function fieldOf(kind: number, min: number, max: number, step: number): Field<number> {
  if (kind === RECORD.int) return int(min, max);
  if (kind === RECORD.fixed) return fixed(min, max, step, { smooth: false });
  return int(0, kind === RECORD.bool ? 1 : 0x7fffffff);
}

/** The number of an entity's script, or −1. */
export function scriptNumberOf(world: WorldView, entity: Entity): number {
  const index = world.schema.indexOf(Scripted);
  if (!(world.exists(entity) && world.state.has(slotOf(entity), index))) return -1;
  const table = world.state.table(index);
  return table.words[slotOf(entity) * table.stride] ?? -1;
}

export function readVariable(world: WorldView, entity: Entity, variable: Variable): number | boolean {
  const table = world.state.table(world.schema.indexOf(Scripted));
  const value = variable.field.read(table, slotOf(entity) * table.stride + variable.offset);
  return variable.kind === RECORD.bool ? value !== 0 : value;
}

/** Clamping is how scripts are told to bound a value, so it is not reported as a misfit. */
const quiet = looseStore(1);

export function writeVariable(world: WorldView, entity: Entity, variable: Variable, value: number): void {
  const table = world.state.table(world.schema.indexOf(Scripted));
  variable.field.write(quiet, 0, value, "");
  table.words[slotOf(entity) * table.stride + variable.offset] = quiet.words[0] ?? 0;
}

/** What a script assigned, as the number for `writeVariable`. */
export function assignedValue({ kind }: Variable, value: Arguments): number {
  if (kind === RECORD.bool) return value.boolean(0) ? 1 : 0;
  if (kind === RECORD.entity) return value.has(0) ? value.entity(0) : NO_ENTITY;
  return value.number(0);
}
