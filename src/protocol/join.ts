/** The HTTP requests that lead into a room. A refusal is `{ error }`, in words fit to show a player. */

import * as z from "zod/mini";
import { MOST_BALANCE_MS } from "../wire/room-limits.ts";
import { SeatName } from "./names.ts";

export const MOST_LOCAL_SEATS = 8;
/** Bytes a second. Below this, acknowledgements alone would use up a cap. */
export const LEAST_CAP = 200;

export const ROOM_SOCKET_PATH = "/socket";
/** Close codes of the room's WebSocket. After any other, a client may connect again. */
export const SOCKET_CLOSE = { closed: 1000, refused: 4000, lost: 4001 } as const;

const choiceValue = z.union([z.string(), z.number(), z.boolean()]);

export const GameInfo = z.object({
  name: z.string(),
  title: z.string(),
  description: z.optional(z.string()),
  players: z.object({ min: z.int(), max: z.int() }),
  /** What a room can be set to, each with every value that it may take. */
  options: z.array(
    z.object({
      key: z.string(),
      label: z.string(),
      values: z.readonly(z.array(z.object({ value: choiceValue, label: z.string() }))),
      initial: choiceValue,
    }),
  ),
  /** Differs whenever the rules, the content or the engine do. */
  version: z.string(),
  /** The version before any content was mounted, which is all that a built page knows. */
  builtVersion: z.string(),
  /** What a client that brings its own copy of the rules compares. */
  wireHash: z.int(),
  /** Whether it has a page to play it on. */
  playable: z.boolean(),
  content: z.array(z.string()),
  /** The size of each of those files. */
  contentBytes: z.array(z.int()),
  /** And the hash of each, by which it is fetched and cached. */
  contentHashes: z.array(z.string()),
  /** Only under `trifulca dev`. It differs once the rules or the view do. */
  build: z.optional(z.string()),
});
export type GameInfo = z.infer<typeof GameInfo>;

const whole = (min: number, max: number, error: string): z.ZodMiniInt =>
  z.int({ error }).check(z.minimum(min, { error }), z.maximum(max, { error }));

/** Options or picks by key. The room checks them against the game. */
export function chosenValues(error: string): z.ZodMiniType<Record<string, string | number | boolean>> {
  return z.record(z.string(), z.union([z.string(), z.number(), z.boolean()], { error }), { error });
}

const pickList = (name: string): z.ZodMiniType<Record<string, string | number | boolean>[]> => {
  const error = `${name} must be a list of objects that hold text, numbers, true or false.`;
  return z.array(chosenValues(error), { error });
};

const seatsError = `One connection holds 1 to ${MOST_LOCAL_SEATS} players.`;
const roomError = "A room code needs 1 to 32 letters, digits, - or _.";

export const RoomCode = z
  .string({ error: roomError })
  .check(z.regex(/^[\w-]{1,32}$/, { error: roomError }), z.toUpperCase());

export const JoinRequest = z
  .object(
    {
      game: z.string({ error: "The request names no game." }),
      version: z.string({ error: "The request names no version of the game." }),
      /** Case does not matter. A room that does not exist is opened. */
      room: RoomCode,
      /** Only the session cookie makes a seat a user's. A name that another user holds gets a number. */
      names: z.array(SeatName, { error: seatsError }).check(z.maxLength(MOST_LOCAL_SEATS, seatsError)),
      /** A spectator gives this, and no names. */
      watch: z.optional(z.boolean({ error: "watch must be true or false." })),
      /** For a room that this request opens: the most by which faster players are delayed toward the slowest. */
      balanceMs: z.optional(
        whole(
          0,
          MOST_BALANCE_MS,
          `The latency balance must be a whole number of milliseconds from 0 to ${MOST_BALANCE_MS}.`,
        ),
      ),
      /** For such a room too: whether it waits until everyone is ready, its options, and its computers' picks. */
      gather: z.optional(z.boolean({ error: "gather must be true or false." })),
      options: z.optional(chosenValues("options must be an object that holds text, numbers, true or false.")),
      botPicks: z.optional(pickList("botPicks")),
      /** In the order of `names`. */
      picks: z.optional(pickList("picks")),
      /** The most that this client wants to be sent. */
      downBytesPerSecond: z.optional(
        whole(LEAST_CAP, 1e9, `A cap must be at least ${LEAST_CAP} bytes a second.`),
      ),
      /** Computer players that the room should have, as far as seats allow. */
      bots: z.optional(whole(0, 4096, "The number of bots must be a whole number, 0 or more.")),
      snapshotRate: z.optional(whole(1, 60, "The snapshot rate must be a whole number from 1 to 60.")),
      predicts: z.optional(z.boolean({ error: "predicts must be true or false." })),
      /** An earlier token for this room. If its seats are still held, they are taken up again. */
      resume: z.optional(z.string({ error: "resume must be a token." })),
    },
    { error: "The request must be a JSON object." },
  )
  .check(z.refine(({ names, watch = false }) => watch === (names.length === 0), seatsError));
export type JoinRequest = z.infer<typeof JoinRequest>;

export const Seats = z.object({
  /** The first message on the room's WebSocket. */
  token: z.string(),
  /** The most that the client may send. */
  upBytesPerSecond: z.optional(z.number()),
});
export type Seats = z.infer<typeof Seats>;

/** One of several servers. `others` are the origins of a few more, to turn to if it goes down. */
export const RoomNode = z.object({ id: z.string(), url: z.string(), others: z.array(z.string()) });
export type RoomNode = z.infer<typeof RoomNode>;

/** Where there are several servers: the ticket gets the seats at `api/seats` under the node's URL, once. */
export const Pass = z.object({ ticket: z.string(), node: RoomNode });
export type Pass = z.infer<typeof Pass>;

export const JoinResponse = z.union([Seats, Pass]);
export type JoinResponse = z.infer<typeof JoinResponse>;

const ticketError = "The request needs the ticket from joining.";
export const TicketRequest = z.object({ ticket: z.string({ error: ticketError }) }, { error: ticketError });

/** Whether the node that was asked about is alive, and whether the one that answers is staying up. */
export const NodeNews = z.object({ isAlive: z.boolean(), hasLobby: z.boolean() });
export type NodeNews = z.infer<typeof NodeNews>;

export const Refusal = z.object({ error: z.string() });

export const OTHER_VERSION = "This page is from another version of the game. Reload it to play.";
