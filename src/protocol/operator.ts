/** What the operator's page and its routes say to each other. */
import * as z from "zod/mini";
import { RoomAddress } from "./lobby.ts";

export const OPERATOR_API = "/api/operator";
/** How far back a node keeps its samples. */
export const HISTORY_SECONDS = 300;
/** With the sentence around it, it fits the frame that closes a socket. */
export const LONGEST_REASON = 80;

/** One second of a node's life. */
export const Sample = z.object({
  /** By the node's own clock. */
  atMs: z.number(),
  /** The share of one core, over all of the process's threads. */
  cpu: z.number(),
  memoryBytes: z.number(),
  sentBytesPerSecond: z.number(),
  receivedBytesPerSecond: z.number(),
  /** The share of sent datagrams that were reported missing. */
  loss: z.number(),
  /** The mean time of one tick of all rooms. */
  tickMs: z.number(),
  clients: z.int(),
});
export type Sample = z.infer<typeof Sample>;

/** Who is at the other end of a connection. `user` is whose cookie came with it. */
export const Visitor = z.object({
  user: z.optional(z.object({ id: z.string(), name: z.string(), guest: z.boolean() })),
  address: z.optional(z.string()),
});
export type Visitor = z.infer<typeof Visitor>;

export const RoomClient = z.object({
  ...Visitor.shape,
  id: z.int(),
  /** One for each seat. A spectator has none. */
  names: z.array(z.string()),
  /** There is none while the client is away. */
  link: z.optional(z.object({ kind: z.string(), rttMs: z.number(), loss: z.number() })),
});
export type RoomClient = z.infer<typeof RoomClient>;

export const RoomDetail = z.object({
  ...RoomAddress.shape,
  title: z.string(),
  phase: z.string(),
  bots: z.int(),
  clients: z.array(RoomClient),
});
export type RoomDetail = z.infer<typeof RoomDetail>;

export const Ban = z.object({
  id: z.string(),
  /** Null for the ban of a user. */
  address: z.nullable(z.string()),
  name: z.string(),
  reason: z.string(),
  createdAtMs: z.number(),
  expiresAtMs: z.nullable(z.number()),
});
export type Ban = z.infer<typeof Ban>;

/** The first few of those that match a search, and how many do. */
const some = <T>(item: z.ZodMiniType<T>): z.ZodMiniType<Some<T>> =>
  z.object({ total: z.int(), first: z.array(item) });
export interface Some<T> {
  readonly total: number;
  readonly first: readonly T[];
}

export const NodeReport = z.object({
  machine: z.string(),
  nowMs: z.number(),
  upSeconds: z.number(),
  /** Why it is not ready. */
  reasons: z.array(z.string()),
  samples: z.array(Sample),
  rooms: some(RoomDetail),
  lobby: some(Visitor),
});
export type NodeReport = z.infer<typeof NodeReport>;

export const NodeView = z.object({
  id: z.string(),
  url: z.string(),
  state: z.string(),
  load: z.number(),
  rooms: z.int(),
  clients: z.int(),
  /** There is none from a node that did not answer. */
  report: z.optional(NodeReport),
});
export type NodeView = z.infer<typeof NodeView>;

export const Overview = z.object({ nodes: z.array(NodeView), bans: some(Ban) });
export type Overview = z.infer<typeof Overview>;

const secondsError = `seconds must be a number from 0 to ${HISTORY_SECONDS}.`;
const searchError = "A search has at most 100 characters.";

export const OverviewQuery = z.object({
  /** How many seconds of samples are wanted. */
  seconds: z._default(
    z.coerce.number(secondsError).check(z.gte(0, secondsError), z.lte(HISTORY_SECONDS, secondsError)),
    2,
  ),
  search: z._default(z.string(searchError).check(z.maxLength(100, searchError)), ""),
  /** Only this node's rooms and visitors are wanted. */
  node: z.optional(z.string("node must be the id of one node.")),
});
export type OverviewQuery = z.infer<typeof OverviewQuery>;

const reasonError = `A reason is text of at most ${LONGEST_REASON} characters.`;
const reason = z._default(
  z.string(reasonError).check(
    z.overwrite((text) => text.replace(/[\p{Cc}\p{Cs}]/gu, " ").trim()),
    z.maxLength(LONGEST_REASON, reasonError),
  ),
  "",
);
const text = (name: string): z.ZodMiniString<string> => z.string(`${name} must be text.`);
const request = <Shape extends z.core.$ZodShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> =>
  z.strictObject(shape, `The request must be a JSON object with only ${Object.keys(shape).join(", ")}.`);

export const KickRequest = request({
  node: text("node"),
  client: z.int("client must be a whole number."),
  reason,
});
export const CloseRequest = request({ node: text("node"), game: text("game"), code: text("code"), reason });

const hoursError = "hours must be a number above 0, and at most 100,000.";

/** It names a user, by `userId` or by `name`, or an address, or both. With no `hours` it is for good. */
export const BanRequest = request({
  userId: z.optional(text("userId")),
  name: z.optional(text("name")),
  address: z.optional(text("address")),
  /** Who played from the address, to tell the ban by in the list. */
  playedAs: z.optional(text("playedAs")),
  hours: z.optional(z.number(hoursError).check(z.gt(0, hoursError), z.lte(100_000, hoursError))),
  reason,
});
export type BanRequest = z.infer<typeof BanRequest>;

/** `unreached` lists the nodes that will learn of it only when they next read the database. */
export const Done = z.object({ unreached: z.array(z.string()) });
export type Done = z.infer<typeof Done>;
