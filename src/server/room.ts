import { randomInt } from "node:crypto";
import type { Logger } from "pino";
import type { User } from "../protocol/accounts.ts";
import type { JoinRequest } from "../protocol/join.ts";
import { type RoomAddress, roomKey } from "../protocol/lobby.ts";
import { type Admission, Host, type HostOptions, MOST_SPECTATORS } from "../room/host.ts";
import type { Member } from "../room/member.ts";
import type { MatchStart, Witness } from "../room/witness.ts";
import { type Booking, isMatched, KEPT_MS, seatsUser } from "./booking.ts";
import type { HostedGame } from "./hosted-game.ts";
import type { Joiner } from "./joiner.ts";
import { countRefusal } from "./limits/refusals.ts";
import { RecordGuard } from "./record-guard.ts";
import { Refused } from "./refused.ts";
import { Retirement } from "./retirement.ts";
import { RoomNews, type RoomObserver } from "./room-news.ts";
import type { SeatTokens } from "./seat-tokens.ts";

export interface RoomParts {
  readonly game: HostedGame;
  readonly code: string;
  readonly log: Logger;
  readonly tokens: SeatTokens;
  readonly observer: RoomObserver;
  readonly host: Omit<HostOptions, "random" | "onChange">;
  readonly booking?: Booking;
}

/** What ties a room to the other nodes that host zones of it. */
export interface RoomWing {
  /** Whether this is the room that people join. */
  readonly isFirst: boolean;
  /** Whether the room must stay open with nobody in it. */
  readonly isNeeded: boolean;
  /** Returns why the room must close, if it must. */
  beforeTick(nowMs: number): string | undefined;
  afterTick(nowMs: number): void;
  close(reason: string): void;
}

/** A host, and who its members are: it lets clients in, keeps seats for those it expects, and tells the lobby. */
export class Room {
  readonly host: Host;
  readonly log: Logger;
  readonly address: RoomAddress;
  readonly booking: Booking | undefined;
  wing: RoomWing | undefined;
  private readonly players: HostedGame["info"]["players"];
  private readonly tokens: SeatTokens;
  private readonly news: RoomNews;
  readonly joiners = new Map<Member, Joiner>();
  /** Members whose page has yet to ask for its seat, and until when it is kept. */
  private readonly kept = new Map<Member, number>();
  private readonly hasResult: boolean;
  private recordGuard: RecordGuard | undefined;
  private retirement: Retirement | undefined;

  constructor({ game, code, log, tokens, observer, host, booking }: RoomParts, nowMs: number) {
    this.log = log;
    this.tokens = tokens;
    this.booking = booking;
    this.players = game.info.players;
    this.hasResult = game.loaded.game.result !== undefined;
    this.address = { game: game.info.name, code };
    this.news = new RoomNews(this.address, booking, this.players.max, observer);
    this.host = new Host(game.loaded, {
      ...host,
      random: () => randomInt(0x100000000),
      onChange: () => {
        this.recordGuard?.addSeen(this.host.members);
        this.tellLobby();
      },
      witness: (start) => this.startWitness(start, host.witness),
    });
    for (const user of booking?.users ?? []) {
      // A session's grace runs from the time that it is given, and this one must outlast the keeping.
      const member = this.admit({ user, asSelf: true, names: [user.name] }, {}, nowMs + KEPT_MS);
      this.kept.set(member, nowMs + KEPT_MS);
    }
    this.tellLobby();
  }

  get key(): string {
    return roomKey(this.address);
  }

  get hasMatchToFinish(): boolean {
    return this.host.phase === "playing" && !this.isEndless;
  }

  get isRetiring(): boolean {
    return this.retirement !== undefined;
  }

  /** A match with zones has no result, whatever its game may have. */
  private get isEndless(): boolean {
    return !this.hasResult || this.host.match?.borders !== undefined;
  }

  /** Has the room close once it has no match to finish. Whoever calls this closes it at the deadline. */
  retire(deadlineMs: number): void {
    this.retirement ??= new Retirement(this.host, this.isEndless, deadlineMs, performance.now());
  }

  /** Returns the token for the seats. It does not wait for anything, so no two requests get the same seat. */
  join(request: JoinRequest, joiner: Joiner, capBytesPerSecond: number, nowMs: number): string {
    const { host, tokens } = this;
    const { resume, snapshotRate, predicts } = request;
    const resumed = this.resumedBy(resume);
    let member = resumed ?? this.seatHeldFor(joiner);
    if (member) {
      if (this.kept.delete(member)) {
        member.settings = {
          seats: member.settings.seats,
          snapshotRate: snapshotRate ?? member.settings.snapshotRate,
          predicts: predicts ?? true,
          capBytesPerSecond,
        };
      }
      member.restart(nowMs);
      this.joiners.set(member, { ...(this.joiners.get(member) ?? joiner), address: joiner.address });
    } else {
      member = this.admit(joiner, { ...request, capBytesPerSecond }, nowMs);
      // A spectator may fill a room of their own with bots, but not someone else's. Where a room gathers, its leader does.
      const isOthers = this.booking || ((request.watch || host.gathering) && host.members.size > 1);
      host.addBotsUpTo(isOthers ? 0 : (request.bots ?? 0));
      this.tellLobby();
    }
    return tokens.issue(member, resumed && resume);
  }

  /** For a client that comes from another wing. */
  keepSeats(joiner: Joiner, admission: Admission, nowMs: number): { member: Member; token: string } {
    const member = this.admit({ ...joiner, names: admission.names }, admission, nowMs);
    this.tellLobby();
    return { member, token: this.tokens.issue(member, undefined) };
  }

  resumedBy(token: string | undefined): Member | undefined {
    return token ? [...this.host.members].find((each) => this.tokens.resumes(each, token)) : undefined;
  }

  /** Gives up the seats that a user holds as themselves. */
  unseat(userId: string): void {
    for (const { session } of this.seatedAs(userId))
      session.abort({ cause: "closed", reason: "You left this room from the lobby." });
  }

  /** Returns why the room must close, if it must. An exception from the game's rules comes out of it. */
  tick(nowMs: number): string | undefined {
    const { host } = this;
    for (const [member, untilMs] of this.kept) {
      if (nowMs >= untilMs) member.session.abort({ cause: "lost", reason: "They never came." });
    }
    // Asked before the host's tick, in which a computer would take the place of whoever is gone.
    const calledOff =
      this.retirement?.whyClosed(nowMs) ?? this.whyCalledOff() ?? this.wing?.beforeTick(nowMs);
    if (calledOff) return calledOff;
    host.tick(nowMs);
    this.wing?.afterTick(nowMs);
    if (this.joiners.size !== host.members.size) this.forgetLeavers();
    return host.members.size === 0 && !this.wing?.isNeeded ? "Everyone has left." : undefined;
  }

  close(reason: string): void {
    this.wing?.close(reason);
    try {
      this.host.close(reason);
    } finally {
      for (const member of this.joiners.keys()) this.tokens.revoke(member);
      this.tellLobby();
    }
  }

  private seatedAs(userId: string): Member[] {
    return [...this.host.members].filter(
      ({ user, isSpectator, session }) => user === userId && !isSpectator && !session.ending,
    );
  }

  /** A user needs no token for a seat that is kept for them, or that they left with their tab. A match has one each. */
  private seatHeldFor({ user, asSelf, names }: Joiner): Member | undefined {
    if (!user || names.length === 0) return undefined;
    const hasOneSeat = this.booking !== undefined && isMatched(this.booking);
    return this.seatedAs(user.id).find(
      (member) => hasOneSeat || this.kept.has(member) || (asSelf && member.arrived && !member.session.active),
    );
  }

  private admit(joiner: Joiner, settings: Omit<Admission, "names" | "user">, nowMs: number): Member {
    const { user, asSelf, names } = joiner;
    const { code } = this.address;
    if (names.length > 0 && this.booking && !seatsUser(this.booking, user))
      throw new Refused(403, `The seats in room ${code} are kept for others. You can watch from the lobby.`);
    const member = this.host.admit({ ...settings, names, user: asSelf ? user?.id : undefined }, nowMs);
    if (!member && names.length === 0)
      throw new Refused(409, `Room ${code} has ${MOST_SPECTATORS} spectators already.`);
    if (!member) throw new Refused(409, `Room ${code} is full: it has ${this.players.max} seats.`);
    this.joiners.set(member, joiner);
    if (user && this.doubledUsers().has(user.id)) this.recordGuard?.addDoubled(user.id);
    return member;
  }

  /** Those whose cookie came with more than one seated client, under whatever name. */
  private doubledUsers(): Set<string> {
    const seen = new Set<string>();
    const doubled = new Set<string>();
    for (const [{ isSpectator, session }, { user }] of this.joiners) {
      if (user && !isSpectator && !session.ending) (seen.has(user.id) ? doubled : seen).add(user.id);
    }
    return doubled;
  }

  private startWitness(start: MatchStart, make: HostOptions["witness"]): Witness | undefined {
    const witness = make?.(start);
    this.recordGuard = new RecordGuard(this.doubledUsers());
    this.recordGuard.addSeen(this.host.members);
    return witness && this.recordGuard.guard(witness);
  }

  /** A room made for certain people is no use once too few of them are left to begin. */
  private whyCalledOff(): string | undefined {
    const { booking, host } = this;
    if (!booking || !isMatched(booking) || host.phase !== "waiting") return undefined;
    const players = [...this.joiners].filter(([{ isSpectator }]) => !isSpectator);
    const gone = players.filter(([{ session }]) => session.ending);
    const [leaver, joiner] = gone[0] ?? [];
    const needed = Math.min(booking.users.length, Math.max(2, this.players.min));
    if (!leaver || players.length - gone.length >= needed) return undefined;
    const did = leaver.arrived ? "left before the match began" : "did not turn up";
    return `${joiner?.names[0]} ${did}. Nobody loses by it.`;
  }

  private forgetLeavers(): void {
    for (const member of this.joiners.keys()) {
      if (this.host.members.has(member)) continue;
      this.joiners.delete(member);
      this.kept.delete(member);
      this.tokens.revoke(member);
      const { ending } = member.session;
      if (ending?.cause === "refused") countRefusal("room_rules");
      this.log[ending?.cause === "refused" ? "warn" : "debug"]({ ...ending }, "a client left");
    }
  }

  tellLobby(): void {
    const users = [...this.joiners].flatMap(([member, { user, asSelf }]): [Member, User][] =>
      user && asSelf ? [[member, user]] : [],
    );
    this.news.update(this.host, users);
  }
}
