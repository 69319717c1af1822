import { SENT_BACK } from "../../protocol/sent-back.ts";
import type { Rooms } from "../rooms.ts";

export const DEFAULT_DRAIN_SECONDS = 300;
const LOOK_EVERY_MS = 100;

/** Opens no more rooms, and resolves once all have closed: each after its match, or else at the deadline. */
export async function drainRooms(rooms: Rooms, withinMs: number): Promise<void> {
  const deadlineMs = performance.now() + withinMs;
  rooms.isDraining = true;
  for (const room of rooms.all()) room.retire(deadlineMs);
  while (rooms.count > 0 && performance.now() < deadlineMs)
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  for (const room of rooms.all())
    rooms.close(room, room.hasMatchToFinish ? SENT_BACK.cut : SENT_BACK.restart);
}
