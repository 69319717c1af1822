import { decodeMessage, encodeMessage, type RoomRequest, RoomStatus } from "../protocol/room-messages.ts";
import type { LoadedGame } from "../sim/game.ts";
import type { Message } from "../sim/message.ts";
import type { Scene } from "../sync/scene.ts";
import { Session } from "../transport/session.ts";
import { BitReader } from "../wire/bit-reader.ts";
import type { Fields } from "../wire/field.ts";
import { messageSender, readGameMessage } from "./game-messages.ts";
import { type GuestCounts, GuestMatch, type InputSource } from "./guest-match.ts";
import { GAME_MESSAGE, PAYLOAD_MESSAGE } from "./payload-header.ts";

export interface GuestOptions<I extends Fields, Content> {
  /** Random 32-bit numbers, for sequence numbers. */
  readonly random: () => number;
  readonly input: InputSource<I, Content>;
  /** False saves the work of running the rules, for a client that only makes load. */
  readonly predicts?: boolean;
  /** The rate that it asked for, if not the game's own. */
  readonly snapshotRate?: number;
  /** The most that this client sends. */
  readonly capBytesPerSecond?: number;
}

const HOST_MESSAGE_LIMIT_BYTES = 16 << 20;

/**
 * A client's end of a room, the same in a browser, a bot and a test.
 * Attach links to `session`, call `update` at least once a tick, and `frame` to draw.
 */
export class Guest<I extends Fields = Fields, Content = unknown> {
  readonly session: Session;
  /** How the room stands, once the host has said. It is replaced, never changed. */
  room: RoomStatus | undefined;
  /** There is none while the room is in set-up. */
  match: GuestMatch<I, Content> | undefined;
  /** Requests that `room` does not yet answer, oldest first. It too is replaced, never changed. */
  unheard: readonly RoomRequest[] = [];
  readonly counts: GuestCounts = { snapshots: 0, desyncs: 0, inputChanges: 0 };
  /** Gets the game's own messages, during `update`. */
  onMessage: ((message: Message) => void) | undefined;
  private readonly inbox: Message[] = [];
  private readonly loaded: LoadedGame<I, Content>;
  private readonly options: GuestOptions<I, Content>;

  constructor(loaded: LoadedGame<I, Content>, options: GuestOptions<I, Content>, nowMs: number) {
    this.loaded = loaded;
    this.options = options;
    const { gatherMs, gatherCount } = loaded.game.sync;
    this.session = new Session(
      {
        role: "client",
        messageLimitBytes: HOST_MESSAGE_LIMIT_BYTES,
        random: options.random,
        capBytesPerSecond: options.capBytesPerSecond,
        gathering: { ms: gatherMs, count: gatherCount },
      },
      {
        payload: (reader, atMs) => this.readPayload(reader, atMs),
        message: (bytes, atMs) => {
          if (bytes[0] === PAYLOAD_MESSAGE) this.readPayload(new BitReader(bytes.subarray(1)), atMs);
          else if (bytes[0] === GAME_MESSAGE) this.inbox.push(readGameMessage(loaded.game, bytes));
          else this.readStatus(decodeMessage(bytes, RoomStatus));
        },
      },
      nowMs,
    );
  }

  /** Runs whatever is due. An exception from the game's rules comes out of it. */
  update(nowMs: number): void {
    for (let message = this.inbox.shift(); message; message = this.inbox.shift()) this.onMessage?.(message);
    if (!this.session.ending) this.match?.update(this.session, this.options.input, nowMs);
    this.session.poll(nowMs);
  }

  /** The world to draw at `nowMs`, once a match is under way. */
  frame(nowMs: number): Scene<I, Content> | undefined {
    this.update(nowMs);
    return this.match?.frame(nowMs);
  }

  /** Sends one of the game's own messages to its host side. */
  send(message: Message): void {
    messageSender(this.loaded.game, message)(this.session);
  }

  ask(request: RoomRequest): void {
    this.unheard = [...this.unheard, request];
    this.session.sendMessage(encodeMessage(request));
  }

  private readPayload(reader: BitReader, nowMs: number): void {
    if (this.match?.receive(reader, nowMs) === false)
      this.session.sendMessage(encodeMessage({ type: "resync" }));
  }

  private readStatus(room: RoomStatus): void {
    this.unheard = this.unheard.slice(room.heard - (this.room?.heard ?? 0));
    this.room = room;
    if (room.phase === "waiting") this.match = undefined;
    else if (room.match !== this.match?.number) {
      const { predicts = true, snapshotRate = this.loaded.game.sync.rate } = this.options;
      // A spectator has nothing to gain from prediction, and would see its corrections.
      const settings = { predicts: predicts && room.yours.length > 0, snapshotRate };
      this.match = new GuestMatch(this.loaded, room.match, room.yours, settings, this.counts);
    }
    if (this.match) this.match.finished = room.phase === "finished";
  }
}
