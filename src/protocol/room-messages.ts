/** What a room and its clients say to each other on the reliable channel, as JSON. */
import * as z from "zod/mini";
import { WireError } from "../wire/bit-reader.ts";
import { chosenValues } from "./join.ts";

const count = z.int().check(z.minimum(0));
const seat = count;
const chosen = chosenValues("");

export const RoomStatus = z.object({
  type: z.literal("room"),
  phase: z.enum(["waiting", "playing", "finished"]),
  /** Whether the room waits for everyone to be ready, and not only for enough players. */
  gathering: z.boolean(),
  /** Counts the room's matches from 1. It is 0 before the first. */
  match: count,
  options: chosen,
  seats: z.array(
    z.object({
      seat,
      name: z.string(),
      bot: z.boolean(),
      connected: z.boolean(),
      ready: z.boolean(),
      wantsRematch: z.boolean(),
      picks: chosen,
    }),
  ),
  spectators: count,
  /** The first seat of the client that leads. */
  leader: z.optional(seat),
  /** Counts down the last of the time that those who are not ready have. */
  startsInSeconds: z.optional(count),
  /** The seats of the client that is told. A spectator has none. */
  yours: z.array(seat),
  /** How many of that client's requests the host has dealt with in this session. */
  heard: count,
  /** From first place to last. Players in the same list tied. */
  places: z.optional(z.array(z.array(z.object({ seat, name: z.string() })))),
});
export type RoomStatus = z.infer<typeof RoomStatus>;

/** The part of a status that every client is told alike. */
export type SharedStatus = Omit<RoomStatus, "yours" | "heard">;

/** What a client asks of its room. One that is not theirs to ask, or comes at the wrong time, does nothing. */
export const RoomRequest = z.union([
  z.object({ type: z.enum(["rematch", "setup", "addSeat"]) }),
  z.object({ type: z.literal("addBot"), picks: z.optional(chosen) }),
  z.object({ type: z.literal("removeSeat"), seat }),
  z.object({ type: z.literal("ready"), seat, ready: z.boolean() }),
  z.object({ type: z.literal("pick"), seat, picks: chosen }),
  z.object({ type: z.literal("options"), options: chosen }),
]);
export type RoomRequest = z.infer<typeof RoomRequest>;

/** `resync` asks for a full state, after a snapshot that did not match its hash. */
export const GuestMessage = z.union([RoomRequest, z.object({ type: z.literal("resync") })]);
export type GuestMessage = z.infer<typeof GuestMessage>;

export function encodeMessage(message: RoomStatus | GuestMessage): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(message));
}

export function decodeMessage<T>(bytes: Uint8Array, schema: z.ZodMiniType<T>): T {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new WireError("a message is not JSON");
  }
  const parsed = schema.safeParse(json);
  if (!parsed.success) throw new WireError("a message is of no known form");
  return parsed.data;
}
