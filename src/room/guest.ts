import {
  type ChatNews,
  type ChatRequest,
  type ConsoleAnswer,
  decodeMessage,
  encodeMessage,
  HostMessage,
  type Move,
  type RoomRequest,
  type RoomStatus,
} from "../protocol/room-messages.ts";
import { Command } from "../sim/command.ts";
import type { Bot, LoadedGame } from "../sim/game.ts";
import type { InputFrame } from "../sim/host-record.ts";
import { inputFrame } from "../sim/input-frame.ts";
import type { Message } from "../sim/message.ts";
import type { WorldView } from "../sim/world-view.ts";
import type { Scene } from "../sync/scene.ts";
import { Session } from "../transport/session.ts";
import { BitReader } from "../wire/bit-reader.ts";
import type { Fields } from "../wire/field.ts";
import { CommandDesk } from "./command-desk.ts";
import { messageSender, readGameMessage } from "./game-messages.ts";
import { type GuestCounts, GuestMatch } from "./guest-match.ts";
import { LockstepGuest } from "./lockstep-guest.ts";
import { commandMessage } from "./orders.ts";
import { GAME_MESSAGE, LOCKSTEP_MESSAGE, PAYLOAD_MESSAGE } from "./payload-header.ts";
import { withAllSeats } from "./seat-changes.ts";

/** Plays a local seat as a bot does. It is asked at most once a tick. `index` counts this client's seats from 0. */
export type InputSource<I extends Fields, Content> = {
  read(index: number, seat: number, world: WorldView<I, Content>): ReturnType<Bot<I, Content>>;
}["read"];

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
  match: GuestMatch<I, Content> | LockstepGuest<I, Content> | undefined;
  /** Requests that `room` does not yet answer, oldest first. It too is replaced, never changed. */
  unheard: readonly RoomRequest[] = [];
  /** Once set, the match goes on at another host. */
  move: Move | undefined;
  readonly counts: GuestCounts = { snapshots: 0, desyncs: 0, inputChanges: 0 };
  /** Gets the game's own messages, during `update`. */
  onMessage: ((message: Message) => void) | undefined;
  /** Gets what is written in the room. It must not throw. */
  onChat: ((news: ChatNews) => void) | undefined;
  /** Gets the host's answer to each line from `console`. It must not throw. */
  onConsole: ((answer: ConsoleAnswer) => void) | undefined;
  private readonly desk = new CommandDesk();
  /** What each local player last held, which a command leaves as it is. */
  private readonly held: InputFrame[] = [];
  private nowMs = 0;
  private readonly inbox: Message[] = [];
  private readonly loaded: LoadedGame<I, Content>;
  private readonly options: GuestOptions<I, Content>;

  constructor(loaded: LoadedGame<I, Content>, options: GuestOptions<I, Content>, nowMs: number) {
    this.loaded = loaded;
    this.options = options;
    const { gatherMs, gatherCount, lockstep } = loaded.game.sync;
    const matchMarker = lockstep ? LOCKSTEP_MESSAGE : PAYLOAD_MESSAGE;
    this.session = new Session(
      {
        role: "client",
        messageLimitBytes: HOST_MESSAGE_LIMIT_BYTES,
        random: options.random,
        capBytesPerSecond: options.capBytesPerSecond,
        gathering: { ms: gatherMs, count: gatherCount },
      },
      {
        payload: (reader, atMs) => lockstep || this.readPayload(reader, atMs),
        message: (bytes, atMs) => {
          if (bytes[0] === matchMarker) this.readPayload(new BitReader(bytes.subarray(1)), atMs);
          else if (bytes[0] === GAME_MESSAGE) this.inbox.push(readGameMessage(loaded.game, bytes));
          else this.readNews(decodeMessage(bytes, HostMessage));
        },
      },
      nowMs,
    );
  }

  /** Runs whatever is due. An exception from the game's rules comes out of it. */
  update(nowMs: number): void {
    for (let message = this.inbox.shift(); message; message = this.inbox.shift()) this.onMessage?.(message);
    const { session, match, desk } = this;
    this.nowMs = nowMs;
    if (session.ending) desk.abandon(session.ending.reason);
    else match?.update(session, this.sample, nowMs);
    if (!desk.isEmpty) desk.settleThrough(match?.confirmedTick ?? Number.POSITIVE_INFINITY);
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

  /**
   * Gives a command for one of this client's seats. `settle` hears the reason if it is refused, and otherwise
   * undefined once it shows in the world. What the rules refuse already here is never sent.
   */
  command(command: Command, seat: number | undefined, settle: (refusal: string | undefined) => void): void {
    const yours = this.room?.yours ?? [];
    const own = seat ?? yours[0] ?? -1;
    const refusal = this.foreseeRefusal(command, own, yours);
    if (refusal === undefined) this.sendCommand(command, yours.indexOf(own), settle);
    else settle(refusal);
  }

  /** Sends a command with no check, for the client's seat of this index. */
  sendCommand(command: Command, index: number, settle: (refusal: string | undefined) => void): void {
    this.session.sendMessage(commandMessage(this.loaded.game, this.room?.match ?? 0, index, command));
    this.desk.add(settle);
  }

  chat(request: ChatRequest): void {
    this.session.sendMessage(encodeMessage(request));
  }

  /** Sends the host a line of the console's. */
  console(line: string, token?: string): void {
    this.session.sendMessage(encodeMessage({ type: "console", line, token }));
  }

  ask(request: RoomRequest): void {
    this.unheard = [...this.unheard, request];
    this.session.sendMessage(encodeMessage(request));
  }

  private readonly sample = (index: number, seat: number): InputFrame => {
    const { schema } = this.loaded.game;
    const choice = this.match && this.options.input(index, seat, this.match.world);
    if (!(choice instanceof Command)) this.held[index] = inputFrame(schema, choice);
    // A bot goes on wanting its move until it sees it made.
    else if (this.desk.isEmpty) this.command(choice, seat, () => {});
    return this.held[index] ?? inputFrame(schema);
  };

  private foreseeRefusal(command: Command, seat: number, yours: readonly number[]): string | undefined {
    const { match, session } = this;
    if (session.ending) return session.ending.reason;
    if (!match?.started || match.finished) return "No match is being played.";
    if (!yours.includes(seat)) return yours.length > 0 ? "That seat is not yours." : "You are only watching.";
    // One that is still on its way may be what makes this one legal.
    return this.desk.isEmpty ? match.refusal(command, seat, session, this.nowMs) : command.misfit;
  }

  private readNews(news: HostMessage): void {
    if (news.type === "room") this.readStatus(withAllSeats(this.room?.seats ?? [], news));
    else if (news.type === "answer") this.desk.hear(news);
    else if (news.type === "console") this.onConsole?.(news);
    else if (news.type === "move") this.move = news;
    else this.onChat?.(news);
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
      this.desk.settleThrough(Number.POSITIVE_INFINITY);
      this.held.length = 0;
      this.match = this.loaded.game.sync.lockstep
        ? new LockstepGuest(this.loaded, room.match, room.yours, this.counts)
        : new GuestMatch(this.loaded, room.match, room.yours, settings, this.counts);
    }
    if (this.match) this.match.finished = room.phase === "finished";
  }
}
