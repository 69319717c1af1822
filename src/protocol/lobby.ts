/** What the lobby and its pages say to each other over a WebSocket, as JSON text. docs/lobby.md explains it. */
import * as z from "zod/mini";
import { ChatText } from "./chat.ts";
import { chosenValues } from "./join.ts";

/** The session cookie says who connects, so a page connects again after it has signed in or out. */
export const LOBBY_PATH = "/lobby/socket";
/** The server sends something at least this often. A page that hears nothing for twice as long should reconnect. */
export const BEAT_EVERY_MS = 10_000;
/** After `refused`, show the reason and stay away. After any other close, connect again. */
export const LOBBY_CLOSE = { stopped: 1001, refused: 4000, stalled: 4001, sessionChanged: 4002 } as const;

const count = z.int().check(z.minimum(0));
const chosen = chosenValues("options must be an object that holds text, numbers, true or false.");

const Named = z.object({ id: z.string(), name: z.string() });
export type Named = z.infer<typeof Named>;

export const RoomAddress = z.object({ game: z.string(), code: z.string() });
export type RoomAddress = z.infer<typeof RoomAddress>;

/** Differs for any two rooms. */
export function roomKey({ game, code }: RoomAddress): string {
  return `${game}/${code}`;
}

/** The page that plays in a room, or watches it. */
export function roomPath({ game, code }: RoomAddress, watch = false): string {
  return `/play/${game}?room=${code}${watch ? "&watch=1" : ""}`;
}

/** A user who is online, however many tabs they have. */
export const Person = z.object({
  ...Named.shape,
  guest: z.boolean(),
  /** Those who are `waiting` (in a room, between matches) or `playing` are busy, and cannot be invited. */
  where: z.enum(["lobby", "searching", "waiting", "playing", "watching"]),
  /** Anywhere but in the lobby. */
  game: z.optional(z.string()),
  /** Of their room, if it is listed. */
  code: z.optional(z.string()),
  /** By game, for those in which they are rated. */
  ratings: z.record(z.string(), z.number()),
});
export type Person = z.infer<typeof Person>;

export const ListedRoom = z.object({
  ...RoomAddress.shape,
  /** Anyone may join an `open` room. The others, made by an invitation or a quick match, can only be watched. */
  kind: z.enum(["open", "invited", "quick"]),
  phase: z.enum(["waiting", "playing", "finished"]),
  players: z.array(z.object({ name: z.string(), bot: z.boolean() })),
  seats: count,
  /** Seats that a newcomer could take, counting those of computer players. */
  freeSeats: count,
  spectators: count,
  options: chosen,
});
export type ListedRoom = z.infer<typeof ListedRoom>;

export const ChatLine = z.object({
  id: z.string(),
  from: Named,
  text: z.string(),
  /** Since 1970. */
  atMs: z.number(),
});
export type ChatLine = z.infer<typeof ChatLine>;

export const Invitation = z.object({
  id: z.string(),
  from: Named,
  to: Named,
  game: z.string(),
  options: chosen,
  private: z.boolean(),
  /** How it stands with the other of the two. Only an `open` one can be accepted; the others may open again. */
  state: z.enum(["open", "busy", "left"]),
  /** As of this message. */
  expiresInMs: count,
});
export type Invitation = z.infer<typeof Invitation>;
export const INVITATION_MS = 120_000;

/** A quick match that is being looked for. It is sent anew every second. */
export const Search = z.object({
  game: z.string(),
  waitedMs: count,
  rating: z.number(),
  /** How far from `rating` an opponent's may be by now. Once it is left out, anyone will do. */
  range: z.optional(z.number()),
  /** Others who look for a match of this game. */
  others: count,
});
export type Search = z.infer<typeof Search>;

const text = (name: string): z.ZodMiniString => z.string({ error: `${name} must be text.` });
const flag = z.optional(z.boolean({ error: "private must be true or false." }));
const match = { game: text("game"), options: z.optional(chosen), private: flag };
/** The page's own number for a request. The reply repeats it. */
const id = z.int({ error: "id must be a whole number." });

/** A field that is not listed is refused: who asks is known from the connection alone. */
export const LobbyRequest = z.discriminatedUnion("type", [
  /** `to` is a person's id. Inviting someone who has invited you to the same game accepts their invitation. */
  z.strictObject({ type: z.literal("invite"), id, to: text("to"), ...match }),
  z.strictObject({ type: z.enum(["accept", "decline", "cancel"]), id, invitation: text("invitation") }),
  z.strictObject({ type: z.literal("search"), id, game: text("game") }),
  z.strictObject({ type: z.literal("stopSearch"), id }),
  z.strictObject({ type: z.literal("createRoom"), id, ...match }),
  /** Gives up the seat that `yours` names. In a match, that forfeits it. */
  z.strictObject({ type: z.literal("leaveRoom"), id }),
  z.strictObject({ type: z.literal("chat"), id, text: ChatText }),
  /** The only one with no reply. */
  z.strictObject({ type: z.literal("typing") }),
]);
export type LobbyRequest = z.infer<typeof LobbyRequest>;

export const LobbyMessage = z.discriminatedUnion("type", [
  /** Comes first. Without `you`, the page may look but not act. */
  z.object({
    type: z.literal("welcome"),
    you: z.optional(Named),
    people: z.array(Person),
    rooms: z.array(ListedRoom),
    chat: z.array(ChatLine),
  }),
  /** What differs since the last. `people` and `rooms` are new or changed, and may repeat what is known. */
  z.object({
    type: z.literal("changes"),
    people: z.array(Person),
    left: z.array(z.string()),
    rooms: z.array(ListedRoom),
    closed: z.array(RoomAddress),
    /** Who has typed since the last. */
    typing: z.array(Named),
  }),
  z.object({ type: z.literal("chat"), lines: z.array(ChatLine) }),
  /** All that concerns this user alone, after `welcome` and whenever it changes. */
  z.object({
    type: z.literal("yours"),
    received: z.array(Invitation),
    sent: z.array(Invitation),
    search: z.optional(Search),
    /** Where a seat is theirs, for a link back to it. */
    room: z.optional(RoomAddress),
  }),
  /** A room was made for this user: open `roomPath(room)`. Only the tab that they used last is told. */
  z.object({ type: z.literal("go"), room: RoomAddress }),
  /** A sentence for the player, such as that an invitation was declined. */
  z.object({ type: z.literal("notice"), text: z.string() }),
  /** With `error`, a sentence for the player, the request was refused. A malformed one may have no `id`. */
  z.object({ type: z.literal("reply"), id: z.optional(id), error: z.optional(z.string()) }),
  z.object({ type: z.literal("beat") }),
]);
export type LobbyMessage = z.infer<typeof LobbyMessage>;
