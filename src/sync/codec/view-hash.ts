/** The hash of what a client holds. It is a sum over entities, so the host need not go through them in order. */
import { CLEARANCE } from "../../sim/schema.ts";
import type { State } from "../../sim/state.ts";
import { finishHash } from "../../wire/hash.ts";

export function hashOfEntity(state: State, slot: number, clearance: number): number {
  return finishHash(state.mixSlot(state.tick, slot, "shared", clearance)) | 0;
}

export function hashOfView(state: State): number {
  let hash = 0;
  for (let slot = 0; slot < state.slotCount; slot++)
    if (state.isAlive(slot)) hash = (hash + hashOfEntity(state, slot, CLEARANCE.owner)) | 0;
  return hash;
}
