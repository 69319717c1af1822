import { type Field, INT_MAX, type Lane, refusal } from "../wire/field.ts";

/**
 * Names one thing in a world. Once that is despawned the name stays dead, even when its slot is reused.
 * The low 16 bits are the slot, and the rest comes from the tick of birth, so a client that predicts
 * a spawn gives it the same name as the host.
 */
export type Entity = number;

/** The value of an `entity()` field that points at nothing. */
export const NO_ENTITY: Entity = 0;

export const MAX_SLOTS = 0x10000;
const GENERATIONS = 0x3fff;

export function slotOf(entity: Entity): number {
  return entity & 0xffff;
}

export function entityAt(slot: number, bornTick: number): Entity {
  return (((bornTick % GENERATIONS) + 1) << 16) | slot;
}

const SLOT_LANE: Lane = { min: 0, max: MAX_SLOTS - 1, change: "steps" };

/** Whether a lane is the first of an `entity()` field's two, however deep in structs and arrays that is. */
export function isReference(lane: Lane | undefined): boolean {
  return lane === SLOT_LANE;
}

/** A reference to another entity, or `NO_ENTITY`. Ask `world.exists` before following it. */
export function entity(): Field<Entity> {
  return {
    shape: { kind: "entity" },
    lanes: [SLOT_LANE, { min: 0, max: GENERATIONS, change: "jumps" }],
    motions: [],
    initial: NO_ENTITY,
    read: ({ words }, at) => ((words[at + 1] ?? 0) << 16) | (words[at] ?? 0),
    write(store, at, value, name) {
      const fits = Number.isInteger(value) && value >= 0 && value <= INT_MAX >> 1;
      if (!fits) store.misfit(name, value);
      store.words[at] = fits ? slotOf(value) : 0;
      store.words[at + 1] = fits ? value >> 16 : 0;
    },
    parse(value, path) {
      if (value === null) return NO_ENTITY;
      throw refusal(path, value, "null, since entities exist only at run time");
    },
  };
}
