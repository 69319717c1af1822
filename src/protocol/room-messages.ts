/** What a room and its clients say to each other on the reliable channel, as JSON. */

import * as z from "zod/mini";
import { WireError } from "../wire/bit-reader.ts";
import { chosenValues, RoomNode } from "./join.ts";
import { MatchTime } from "./times.ts";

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
  /** Only on the wire. Where it stands, `seats` has only those that changed since the last status, and these are now empty. */
  emptied: z.optional(z.array(seat)),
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
  /** Whether those who are placed were on one side, and have all won. */
  together: z.optional(z.boolean()),
  time: z.optional(MatchTime),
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

export const ChatRequest = z.union([
  z.object({ type: z.literal("chat"), text: z.string() }),
  z.object({ type: z.literal("typing") }),
]);
export type ChatRequest = z.infer<typeof ChatRequest>;

/** A `notice` tells a writer why their line was refused. An `announcement` is from the server to everyone. */
export const ChatNews = z.union([
  z.object({ type: z.literal("chat"), name: z.string(), text: z.string() }),
  z.object({ type: z.literal("typing"), name: z.string() }),
  z.object({ type: z.enum(["notice", "announcement"]), text: z.string() }),
]);
export type ChatNews = z.infer<typeof ChatNews>;

/** The fate of a client's command: the tick at which it was applied, or why it was refused. */
export const CommandAnswer = z.object({
  type: z.literal("answer"),
  /** Counts the session's commands from 0. */
  number: count,
  tick: z.optional(count),
  refusal: z.optional(z.string()),
});
export type CommandAnswer = z.infer<typeof CommandAnswer>;

export const LONGEST_CONSOLE_LINE = 400;

/** A line for the host from a client's console. */
export const ConsoleRequest = z.object({
  type: z.literal("console"),
  line: z.string().check(z.maxLength(LONGEST_CONSOLE_LINE)),
  token: z.optional(z.string()),
});
export type ConsoleRequest = z.infer<typeof ConsoleRequest>;

export const ConsoleAnswer = z.object({
  type: z.literal("console"),
  line: z.string(),
  refusal: z.optional(z.string()),
});
export type ConsoleAnswer = z.infer<typeof ConsoleAnswer>;

/** The client's players have crossed into a zone at another node, where this token holds their seats. */
export const Move = z.object({ type: z.literal("move"), token: z.string(), node: RoomNode });
export type Move = z.infer<typeof Move>;

export const HostMessage = z.union([RoomStatus, CommandAnswer, ChatNews, ConsoleAnswer, Move]);
export type HostMessage = z.infer<typeof HostMessage>;

export const LONGEST_DIFFERENCE = 400;

/** `resync` asks for a full state after a hash that did not match, and `differed` says what that state put right. */
export const GuestMessage = z.union([
  RoomRequest,
  ChatRequest,
  ConsoleRequest,
  z.object({ type: z.literal("resync") }),
  z.object({ type: z.literal("differed"), text: z.string().check(z.maxLength(LONGEST_DIFFERENCE)) }),
]);
export type GuestMessage = z.infer<typeof GuestMessage>;

export function encodeMessage(message: HostMessage | GuestMessage): Uint8Array {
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
