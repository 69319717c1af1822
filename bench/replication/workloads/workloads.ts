/** The loads that both engines replicate. They are seeded, hold raw floats, and know of neither engine. */
import { Arena } from "./arena.ts";
import { Herd, type Pasture } from "./herd.ts";

export const SNAPSHOTS_PER_SECOND = 20;
export const TICKS_PER_SNAPSHOT = 3;

export interface Workload {
  readonly rooms: number;
  /** In each room. */
  readonly clients: number;
  /** Whether each client samples `heldAt` 60 times a second. */
  readonly inputs: boolean;
  /** With one, a room holds a herd, and otherwise an arena. */
  readonly pasture?: Pasture;
}

export const WORKLOADS = {
  brawl: { rooms: 1, clients: 4, inputs: false },
  crowd: { rooms: 1, clients: 64, inputs: false, pasture: { count: 1000, metres: 512 } },
  world: { rooms: 1, clients: 200, inputs: false, pasture: { count: 5000, metres: 1024, sightMetres: 64 } },
  rooms: { rooms: 100, clients: 4, inputs: true },
} as const satisfies Record<string, Workload>;
export type WorkloadName = keyof typeof WORKLOADS;

export type Generator = Arena | Herd;

/** Each room has the next seed. */
export function generatorOf({ pasture }: Workload, seed: number, room: number): Generator {
  return pasture ? new Herd(pasture, seed + room) : new Arena(seed + room);
}

/** What every player holds at a client's sample of this number. It changes four times a second. */
export function heldAt(sample: number): { moveX: number; buttons: number } {
  const change = Math.floor(sample / 15);
  return change === 0 ? { moveX: 0, buttons: 0 } : { moveX: (change % 3) - 1, buttons: (change * 15) & 7 };
}
