/** What a room and its clients say to each other on the reliable channel, as JSON. */
import * as z from "zod/mini";
import { WireError } from "../wire/bit-reader.ts";

const seat = z.int().check(z.minimum(0));

export const RoomStatus = z.object({
  type: z.literal("room"),
  phase: z.enum(["waiting", "playing", "finished"]),
  /** Counts the room's matches from 1. It is 0 before the first. */
  match: z.int().check(z.minimum(0)),
  seats: z.array(
    z.object({ seat, name: z.string(), bot: z.boolean(), connected: z.boolean(), wantsRematch: z.boolean() }),
  ),
  spectators: z.int().check(z.minimum(0)),
  /** The seats of the client that is told. A spectator has none. */
  yours: z.array(seat),
  /** From first place to last. Players in the same list tied. */
  places: z.optional(z.array(z.array(z.object({ seat, name: z.string() })))),
});
export type RoomStatus = z.infer<typeof RoomStatus>;

export const GuestMessage = z.object({
  /** `resync` asks for a full state, after a snapshot that did not match its hash. */
  type: z.enum(["rematch", "addBot", "resync"]),
});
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
