import type { Rooms } from "../rooms.ts";
import type { Vitals } from "./hub.ts";

/** Returns a reading of how this process is doing. It is `full` while `Rooms.checkSpace` throws. */
export function vitalsOf(rooms: Rooms): () => Vitals {
  return () => ({
    state: rooms.isDraining ? "draining" : rooms.isFull ? "full" : "ready",
    load: Math.round(rooms.load * 1000) / 1000,
    rooms: rooms.count,
    clients: rooms.clientCount,
  });
}
