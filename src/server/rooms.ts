import { randomBytes, randomInt } from "node:crypto";
import type { Logger } from "pino";
import { type JoinRequest, type JoinResponse, OTHER_VERSION } from "../protocol/join.ts";
import { Host, MOST_SPECTATORS } from "../room/host.ts";
import type { Member } from "../room/member.ts";
import { RateLimit } from "../room/rate-limit.ts";
import { choiceForms } from "../sim/choice-form.ts";
import type { Link } from "../transport/link.ts";
import type { LinkPort } from "../transport/session.ts";
import { messageOf } from "../wire/message-of.ts";
import type { HostedGame } from "./hosted-game.ts";
import { Refused } from "./refused.ts";
import { Ticker } from "./ticker.ts";

const MOST_ROOMS = 2000;
export const SEAT_NOT_HELD = "Your seat is no longer held.";
/** A client sends at most a few packets a tick, but a stalled link delivers many seconds of them at once. */
const PACKETS_PER_SECOND = 240;
const PACKET_BURST = 2000;

/** Adds a link to one client's session. */
export type Attach = (link: Link) => LinkPort;

/** The most that each client is sent and may send, in bytes a second with our own headers. */
export interface Caps {
  readonly downBytesPerSecond?: number;
  readonly upBytesPerSecond?: number;
}

function checkChoices(game: HostedGame, { options, picks = [], botPicks = [] }: JoinRequest): void {
  const forms = choiceForms(game.loaded);
  try {
    forms.options.parse(options);
    for (const each of [...picks, ...botPicks]) forms.picks.parse(each);
  } catch (error) {
    throw new Refused(400, messageOf(error));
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
  private readonly caps: Caps;
  private readonly rooms = new Map<string, Room>();
  private readonly members = new Map<string, Member>();
  /** A page may be reloaded again before it has stored its new token, so the old one resumes until that is used. */
  private readonly formerTokens = new WeakMap<Member, string>();
  private readonly ticker = new Ticker((nowMs, late) => this.tick(nowMs, late));
  private readonly reportedMisfits = new Set<string>();

  constructor(log: Logger, caps: Caps) {
    this.log = log;
    this.caps = caps;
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

  /** Links that are added this way are counted in `totals`, and closed if they flood. */
  attachTo(member: Member): Attach {
    const { session } = member;
    this.formerTokens.delete(member);
    const { totals } = this;
    return (link) => {
      const limit = new RateLimit(PACKETS_PER_SECOND, PACKET_BURST);
      const send: Link["send"] = (packet) => {
        totals.sentBytes += packet.length;
        link.send(packet);
      };
      const port = session.attach({ ...link, send }, performance.now());
      return {
        end: port.end,
        receive(packet, nowMs) {
          totals.receivedBytes += packet.length;
          if (limit.allows(nowMs)) port.receive(packet, nowMs);
          else
            port.end({
              cause: "refused",
              reason: `More than ${PACKETS_PER_SECOND} messages a second were sent.`,
            });
        },
      };
    };
  }

  join(game: HostedGame, request: JoinRequest): JoinResponse {
    const { name, version, players } = game.info;
    if (request.version !== version) throw new Refused(409, OTHER_VERSION);
    if (request.names.length > players.max)
      throw new Refused(409, `This game has only ${players.max} seats.`);
    checkChoices(game, request);
    const key = `${name}/${request.room}`;
    const room = this.rooms.get(key) ?? this.open(key, game, request);
    const nowMs = performance.now();

    const { resume } = request;
    const isResumed = (member: Member, token: string): boolean =>
      resume === token || resume === this.formerTokens.get(member);
    const [former] = (resume && [...room.tokens].find(([member, token]) => isResumed(member, token))) || [];
    if (resume && former && !former.session.ending) {
      former.restart(nowMs);
      this.formerTokens.set(former, resume);
      return this.issueToken(room, former);
    }
    const caps = [this.caps.downBytesPerSecond, request.downBytesPerSecond].map(
      (cap) => cap ?? Number.POSITIVE_INFINITY,
    );
    const member = room.host.admit({ ...request, capBytesPerSecond: Math.min(...caps) }, nowMs);
    if (!member && request.watch)
      throw new Refused(409, `Room ${request.room} has ${MOST_SPECTATORS} spectators already.`);
    if (!member) throw new Refused(409, `Room ${request.room} is full: it has ${players.max} seats.`);
    // A spectator may fill a room of their own with bots, but not someone else's. Where a room gathers, its leader does.
    const bots =
      (request.watch || room.host.gathering) && room.host.members.size > 1 ? 0 : (request.bots ?? 0);
    room.host.addBotsUpTo(bots);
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
    return { token, upBytesPerSecond: this.caps.upBytesPerSecond };
  }

  private open(key: string, game: HostedGame, { balanceMs, gather, options, botPicks }: JoinRequest): Room {
    if (this.rooms.size >= MOST_ROOMS) throw new Refused(503, "The server has no space for another room.");
    const log = this.log.child({ room: key });
    const host = new Host(game.loaded, {
      random: () => randomInt(0x100000000),
      balanceMs,
      gather,
      options,
      botPicks,
      onWarning: (text) => log.warn(text),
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
