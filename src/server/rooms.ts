import type { Logger } from "pino";
import { type JoinRequest, OTHER_VERSION, type Seats } from "../protocol/join.ts";
import { type RoomAddress, roomKey } from "../protocol/lobby.ts";
import type { HostOptions } from "../room/host.ts";
import type { ZonedStart } from "../room/host-match.ts";
import type { Member } from "../room/member.ts";
import type { Opening } from "../room/setup.ts";
import type { MatchStart, Witness } from "../room/witness.ts";
import { choiceForms } from "../sim/choice-form.ts";
import type { Frontier } from "../sync/zones/frontier.ts";
import { messageOf } from "../wire/message-of.ts";
import { type Booking, isMatched } from "./booking.ts";
import type { Claims } from "./cluster/claims.ts";
import type { HostedGame } from "./hosted-game.ts";
import type { Joiner } from "./joiner.ts";
import { overLimit } from "./limits/refusals.ts";
import type { RoomGate } from "./limits/room-gate.ts";
import { type Attach, meteredAttach } from "./metered-link.ts";
import { Refused } from "./refused.ts";
import { Room, type RoomParts } from "./room.ts";
import type { RoomObserver } from "./room-news.ts";
import { SeatTokens } from "./seat-tokens.ts";
import { Ticker } from "./ticker.ts";
import { Traffic } from "./traffic.ts";

const MOST_ROOMS = 2000;
export const SEAT_NOT_HELD = "Your seat is no longer held.";

export interface Caps {
  /** The most that each client is sent, with the engine's own headers. By default there is no cap. */
  readonly maxDownBytesPerSecond?: number;
  /** The most that each client may send, counted alike. */
  readonly maxUpBytesPerSecond?: number;
}

/** Called as each match starts, to keep a record of it. */
export type WitnessOf = (
  game: HostedGame,
  start: MatchStart,
  room: { readonly private: boolean },
) => Witness | undefined;

function checkChoices(game: HostedGame, { options, picks = [], botPicks = [] }: JoinRequest): void {
  const forms = choiceForms(game.loaded);
  try {
    forms.options.parse(options);
    for (const each of [...picks, ...botPicks]) forms.picks.parse(each);
  } catch (error) {
    throw new Refused(400, messageOf(error));
  }
}

/** This process's rooms, by game and code. A room opens with its first player or a booking, and closes after its last. */
export class Rooms {
  readonly totals = { ticks: 0, lateTicks: 0, failures: 0 };
  readonly traffic = new Traffic();
  /** Each hears how long every tick of all the rooms took. */
  readonly tickListeners: ((durationMs: number) => void)[] = [];
  /** Once set, no room opens. */
  isDraining = false;

  // The other parts of the server set these, before any room opens.
  observer: RoomObserver = { onListing() {}, onPlace() {} };
  /** An open room has a hold on its claim. */
  claims: Pick<Claims, "hold" | "letGo"> = { hold() {}, letGo() {} };
  /** Says who may change a match from the console. */
  operates: HostOptions["operates"];
  /** Throws for someone who is banned. */
  checkJoiner: ((joiner: Joiner) => void) | undefined;
  /** Runs before each tick, and may close rooms. */
  beforeTick: ((nowMs: number) => void) | undefined;
  /** May put some of a match's zones on other nodes. */
  divide: ((room: Room, game: HostedGame, start: ZonedStart) => Frontier | undefined) | undefined;
  /** Limits rooms by load and by address. */
  gate: RoomGate | undefined;

  private readonly log: Logger;
  private readonly caps: Caps;
  private readonly witnessOf: WitnessOf | undefined;
  private readonly rooms = new Map<string, Room>();
  private readonly tokens = new SeatTokens();
  private readonly ticker = new Ticker((nowMs, late) => this.tick(nowMs, late));
  private readonly reportedMisfits = new Set<string>();

  constructor(log: Logger, caps: Caps, witnessOf?: WitnessOf) {
    this.log = log;
    this.caps = caps;
    this.witnessOf = witnessOf;
  }

  get count(): number {
    return this.rooms.size;
  }

  /** How full this node is: 0 when idle, and 1 where it refuses new rooms. It rises as soon as one opens. */
  get load(): number {
    return Math.max(this.gate?.load ?? 0, this.rooms.size / MOST_ROOMS);
  }

  /** Whether `checkSpace` would refuse for the load. Asking counts no refusal. */
  get isFull(): boolean {
    return this.rooms.size >= MOST_ROOMS || this.gate?.hasSpace === false;
  }

  get clientCount(): number {
    return this.tokens.count;
  }

  get(key: string): Room | undefined {
    return this.rooms.get(key);
  }

  all(): Room[] {
    return [...this.rooms.values()];
  }

  /** Whose seats a token holds, if they are still held. */
  memberOf(token: string): Member | undefined {
    return this.tokens.memberOf(token);
  }

  /** Links that are added this way are counted in `traffic`, and closed if they flood. */
  attachTo(member: Member): Attach {
    this.tokens.confirm(member);
    return meteredAttach(member.session, this.traffic, () => this.ticker.wake());
  }

  /** Whether a request's token takes up seats that are still held. */
  resumes({ game, room: code, resume }: JoinRequest): boolean {
    return this.rooms.get(roomKey({ game, code }))?.resumedBy(resume) !== undefined;
  }

  /** Look up the joiner first. This waits for nothing, so it is exact however requests race. */
  join(game: HostedGame, request: JoinRequest, joiner: Joiner): Seats {
    const { name, version, players } = game.info;
    if (request.version !== version) throw new Refused(409, OTHER_VERSION);
    if (request.names.length > players.max)
      throw new Refused(409, `This game has only ${players.max} seats.`);
    this.checkJoiner?.(joiner);
    checkChoices(game, request);
    const { room: code, balanceMs, gather, options, botPicks } = request;
    const key = roomKey({ game: name, code });
    this.gate?.checkJoin(joiner.address, key);
    const room = this.rooms.get(key) ?? this.open(game, code, { balanceMs, gather, options, botPicks });
    const caps = [this.caps.maxDownBytesPerSecond, request.downBytesPerSecond].map(
      (cap) => cap ?? Number.POSITIVE_INFINITY,
    );
    const token = room.join(request, joiner, Math.min(...caps), performance.now());
    this.gate?.joined(joiner.address, key, this.tokens.memberOf(token));
    this.ticker.wake();
    return { token, upBytesPerSecond: this.caps.maxUpBytesPerSecond };
  }

  /** Gives a new page the seats that its former token holds. It needs no cookie, no Redis and no database. */
  resume(game: HostedGame, request: JoinRequest, address: string): Seats {
    if (!this.resumes(request)) throw new Refused(403, SEAT_NOT_HELD);
    return this.join(game, request, { asSelf: false, names: [], address });
  }

  /** Throws if no more rooms can open. */
  checkSpace(): void {
    if (this.isDraining) throw new Refused(503, "The server is restarting. Try again in a moment.");
    if (this.rooms.size >= MOST_ROOMS)
      throw overLimit("rooms", 503, "The server has no space for another room.");
    this.gate?.checkSpace();
  }

  /** Opens a room with seats kept. People who were matched gather only if they have something to pick. */
  book(game: HostedGame, booking: Booking): void {
    const { code, options } = booking;
    if (this.rooms.has(roomKey({ game: game.info.name, code })))
      throw new Refused(409, "The room could not be opened. Try again.");
    const matched = isMatched(booking);
    const gather = !matched || game.loaded.game.picks !== undefined;
    this.open(game, code, { options, gather, alone: matched, awaitsAll: matched }, booking);
  }

  /** Opens a room for some of the zones of another node's room. */
  openWing(game: HostedGame, code: string, start: Pick<HostOptions, "options" | "seed" | "divide">): Room {
    if (this.rooms.has(roomKey({ game: game.info.name, code })))
      throw new Refused(409, "This server has a room of that code.");
    return this.open(game, code, start);
  }

  /** Gives up a user's seats in a room, if it is one of ours. */
  unseat(userId: string, address: RoomAddress): void {
    this.rooms.get(roomKey(address))?.unseat(userId);
    this.ticker.wake();
  }

  /**
   * Moves a game's rooms to another version of it. It throws, and changes nothing, if the rules fail in the first of
   * them. A later one in which they fail is closed.
   */
  reload({ loaded, info }: HostedGame): void {
    let hasMoved = false;
    for (const room of this.rooms.values()) {
      if (room.address.game !== info.name) continue;
      const isResized = room.host.seatCount !== info.players.max;
      try {
        room.host.reload(loaded);
        hasMoved = true;
      } catch (error) {
        if (!hasMoved && !isResized) throw error;
        this.close(room, `The game was changed, and this room could not follow: ${messageOf(error)}.`);
      }
    }
    this.ticker.wake();
  }

  closeAll(reason: string): void {
    for (const room of this.rooms.values()) this.close(room, reason);
  }

  private open(
    game: HostedGame,
    code: string,
    opening: Opening & Pick<HostOptions, "balanceMs" | "seed" | "divide">,
    booking?: Booking,
  ): Room {
    this.checkSpace();
    const key = roomKey({ game: game.info.name, code });
    const log = this.log.child({ room: key });
    const onMisfit = (field: string, value: unknown): void => {
      const id = `${game.info.name}/${field}`;
      if (this.reportedMisfits.has(id)) return;
      this.reportedMisfits.add(id);
      log.warn({ field }, `${field} was given ${String(value).slice(0, 80)}, which it cannot hold`);
    };
    const host: RoomParts["host"] = {
      divide: (start) => this.divide?.(room, game, start),
      ...opening,
      onMisfit,
      operates: this.operates,
      onWarning: (text: string) => log.warn(text),
      witness: (start: MatchStart) => this.witnessOf?.(game, start, { private: booking?.listed === false }),
    };
    const { tokens, observer } = this;
    const room: Room = new Room({ game, code, log, tokens, observer, host, booking }, performance.now());
    this.rooms.set(key, room);
    this.gate?.opened(room, game);
    this.claims.hold(key);
    this.ticker.start();
    log.debug("room opened");
    return room;
  }

  close(room: Room, reason: string): void {
    const key = roomKey(room.address);
    room.close(reason);
    this.rooms.delete(key);
    this.gate?.closed(room);
    this.claims.letGo(key);
    if (this.rooms.size === 0) this.ticker.stop();
    room.log.debug({ reason }, "room closed");
  }

  /** Passes over the rooms that are idle, and returns until when all of them are. */
  private tick(nowMs: number, late: boolean): number {
    this.beforeTick?.(nowMs);
    let idleUntilMs = Number.POSITIVE_INFINITY;
    for (const room of this.rooms.values()) {
      let reason: string | undefined;
      try {
        if (nowMs >= room.host.idleUntilMs) {
          this.totals.ticks++;
          if (late) this.totals.lateTicks++;
          reason = room.tick(nowMs);
        }
        idleUntilMs = Math.min(idleUntilMs, room.host.idleUntilMs);
      } catch (error) {
        this.totals.failures++;
        room.log.error(
          { err: error, tick: room.host.match?.simulation.state.tick },
          "the game threw an exception",
        );
        reason = "The room was closed by an error in the game.";
      }
      if (reason) this.close(room, reason);
    }
    const durationMs = performance.now() - nowMs;
    for (const listener of this.tickListeners) listener(durationMs);
    this.gate?.ticked(durationMs);
    return idleUntilMs;
  }
}
