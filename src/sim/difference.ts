import { META_NAMES } from "./schema.ts";
import type { Scope, State } from "./state.ts";

/** The first place in which two states differ. */
export interface Difference {
  /** The entity's slot, with the names of its components. */
  readonly entity: string;
  /** Such as `body.x`. */
  readonly field: string;
  readonly expected: unknown;
  readonly actual: unknown;
}

export function firstDifference(expected: State, actual: State, scope: Scope): Difference | undefined {
  const slot = expected.differingSlot(actual, scope);
  if (slot < 0) return undefined;
  const { components, replicated } = expected.schema;
  const names = components.filter((_, index) => expected.has(slot, index) || actual.has(slot, index));
  const entity = `${slot} (${names.map(({ name }) => name).join(", ")})`;
  const found = (field: string, read: (state: State) => unknown): Difference => {
    return { entity, field, expected: read(expected), actual: read(actual) };
  };

  if (expected.isAlive(slot) !== actual.isAlive(slot)) return found("exists", (state) => state.isAlive(slot));
  for (const [index, { name, layout }] of components.entries()) {
    if (expected.has(slot, index) !== actual.has(slot, index)) {
      return found(`has ${name}`, (state) => state.has(slot, index));
    }
    if (scope === "shared" && !replicated[index]) continue;
    const lane = expected.table(index).differingLane(slot, actual.table(index));
    const member = layout.members.findLast(({ offset }) => offset <= lane);
    if (member === undefined) continue;
    const at = slot * layout.lanes.length + member.offset;
    return found(member.name, (state) => member.field.read(state.table(index), at));
  }
  const word = expected.meta.differingLane(slot, actual.meta);
  return found(META_NAMES[word] ?? "components", (state) => state.metaOf(slot, word));
}
