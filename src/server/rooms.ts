import { randomBytes, randomInt } from "node:crypto";
import type { Logger } from "pino";
import { type JoinRequest, type JoinResponse, OTHER_VERSION } from "../protocol/join.ts";
import { Host } from "../room/host.ts";
import type { Member } from "../room/member.ts";
import type { HostedGame } from "./hosted-game.ts";
import { Ticker } from "./ticker.ts";

export const MOST_ROOMS = 2000;

/** A request that is turned down, with its HTTP status and a message for the player. */
export class Refused extends Error {
  readonly statusCode: number;

  constructor(statusCode: number, message: string) {
    super(message);
    this.statusCode = statusCode;
  }
}

interface Room {
  readonly host: Host;
  readonly log: Logger;
  readonly tokens: Map<Member, string>;
}

/** This process's rooms, by game and code. A room opens with its first player and closes after its last. */
export class Rooms {
  readonly totals = { ticks: 0, lateTicks: 0, failures: 0, sentBytes: 0, receivedBytes: 0 };
  private readonly log: Logger;
  private readonly rooms = new Map<string, Room>();
  private readonly members = new Map<string, Member>();
  private readonly ticker = new Ticker((nowMs, late) => this.tick(nowMs, late));
  private readonly reportedMisfits = new Set<string>();

  constructor(log: Logger) {
    this.log = log;
  }

  get count(): number {
    return this.rooms.size;
  }

  get clientCount(): number {
    return this.members.size;
  }

  /** Whose seats a token holds, if they are still held. */
  memberOf(token: string): Member | undefined {
    const member = this.members.get(token);
    return member?.session.ending ? undefined : member;
  }

  join(game: HostedGame, request: JoinRequest): JoinResponse {
    const { name, version, players } = game.info;
    if (request.version !== version) throw new Refused(409, OTHER_VERSION);
    if (request.names.length > players.max)
      throw new Refused(409, `This game has only ${players.max} seats.`);
    const key = `${name}/${request.room}`;
    const room = this.rooms.get(key) ?? this.open(key, game);
    const nowMs = performance.now();

    const former = this.memberOf(request.resume ?? "");
    if (former && room.tokens.has(former)) {
      former.restart(nowMs);
      return this.issueToken(room, former);
    }
    const member = room.host.admit(request, nowMs);
    if (!member) throw new Refused(409, `Room ${request.room} is full: it has ${players.max} seats.`);
    while (room.host.seating.botCount < (request.bots ?? 0) && room.host.addBot());
    return this.issueToken(room, member);
  }

  closeAll(reason: string): void {
    for (const [key, room] of this.rooms) this.close(key, room, reason);
  }

  /** A fresh token each time, so that a page which lost its seats to a newer one cannot come back. */
  private issueToken(room: Room, member: Member): JoinResponse {
    const token = randomBytes(18).toString("base64url");
    this.members.delete(room.tokens.get(member) ?? "");
    this.members.set(token, member);
    room.tokens.set(member, token);
    return { token };
  }

  private open(key: string, game: HostedGame): Room {
    if (this.rooms.size >= MOST_ROOMS) throw new Refused(503, "The server has no space for another room.");
    const log = this.log.child({ room: key });
    const host = new Host(game.loaded, {
      random: () => randomInt(0x100000000),
      onMisfit: (field, value) => {
        const id = `${game.info.name}/${field}`;
        if (this.reportedMisfits.has(id)) return;
        this.reportedMisfits.add(id);
        log.warn({ field }, `${field} was given ${String(value).slice(0, 80)}, which it cannot hold`);
      },
    });
    const room = { host, log, tokens: new Map() };
    this.rooms.set(key, room);
    this.ticker.start();
    log.debug("room opened");
    return room;
  }

  private close(key: string, { host, tokens, log }: Room, reason: string): void {
    host.close(reason);
    for (const token of tokens.values()) this.members.delete(token);
    this.rooms.delete(key);
    if (this.rooms.size === 0) this.ticker.stop();
    log.debug({ reason }, "room closed");
  }

  private tick(nowMs: number, late: boolean): void {
    this.totals.ticks += this.rooms.size;
    if (late) this.totals.lateTicks += this.rooms.size;
    for (const [key, room] of this.rooms) {
      try {
        room.host.tick(nowMs);
      } catch (error) {
        this.totals.failures++;
        room.log.error(
          { err: error, tick: room.host.match?.simulation.state.tick },
          "the game threw an exception",
        );
        this.close(key, room, "The room was closed by an error in the game.");
        continue;
      }
      if (room.tokens.size !== room.host.members.size) this.forgetLeavers(room);
      if (room.host.members.size === 0) this.close(key, room, "Everyone has left.");
    }
  }

  private forgetLeavers({ tokens, host, log }: Room): void {
    for (const [member, token] of tokens) {
      if (host.members.has(member)) continue;
      tokens.delete(member);
      this.members.delete(token);
      const { ending } = member.session;
      log[ending?.cause === "refused" ? "warn" : "debug"]({ ...ending }, "a client left");
    }
  }
}
