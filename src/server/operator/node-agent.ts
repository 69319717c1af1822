import { hostname } from "node:os";
import type { Logger } from "pino";
import * as z from "zod/mini";
import { roomKey } from "../../protocol/lobby.ts";
import {
  CloseRequest,
  KickRequest,
  NodeReport,
  OverviewQuery,
  type RoomClient,
  type RoomDetail,
  type Visitor,
} from "../../protocol/operator.ts";
import type { Member } from "../../room/member.ts";
import type { Games } from "../api-routes.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Readiness } from "../health-routes.ts";
import type { Joiner } from "../joiner.ts";
import { Refused } from "../refused.ts";
import type { Room } from "../room.ts";
import type { Rooms } from "../rooms.ts";
import type { Store } from "../store/store.ts";
import { BanList, withReason } from "./ban-list.ts";
import { Doorman } from "./doorman.ts";
import { Sampler } from "./sampler.ts";
import { searchAmong } from "./search.ts";

/** A node that missed the news of a ban has it after this long. */
const READ_BANS_EVERY_MS = 30_000;

const ReportRequest = z.extend(OverviewQuery, { most: z.int() });

export const REPORT = { name: "operator.report", request: ReportRequest, answer: NodeReport };
export const KICK = { name: "operator.kick", request: KickRequest, answer: z.array(z.string()) };
export const CLOSE = { name: "operator.close", request: CloseRequest, answer: z.null() };
export const BANS_CHANGED = { name: "operator.bans", request: z.null(), answer: z.null() };

export interface NodeParts {
  readonly games: Games;
  readonly rooms: Rooms;
  readonly store: Store;
  readonly cluster: Cluster;
  readonly readiness: Readiness;
  readonly log: Logger;
}

const wordsOf = ({ user, address }: Visitor): (string | undefined)[] => [user?.name, address];

/** Does on this node what an operator asks of it. Every node has one, since the page may be served by another. */
export class NodeAgent {
  readonly bans: BanList;
  readonly doorman: Doorman;
  private readonly parts: NodeParts;
  private readonly sampler: Sampler;
  private readonly timer: NodeJS.Timeout;
  private readonly ids = new WeakMap<Member, number>();
  private lastId = 0;

  private constructor(parts: NodeParts, bans: BanList) {
    const { rooms, cluster, log } = parts;
    this.parts = parts;
    this.bans = bans;
    this.doorman = new Doorman(bans, rooms);
    this.sampler = new Sampler(rooms);
    cluster.mail.answer(REPORT, (request) => this.report(request));
    cluster.mail.answer(KICK, (request) => this.kick(request));
    cluster.mail.answer(CLOSE, (request) => this.closeRoom(request));
    cluster.mail.answer(BANS_CHANGED, () => this.readBans());
    this.timer = setInterval(() => {
      this.readBans().catch((error: unknown) => log.debug({ err: error }, "the bans could not be read"));
    }, READ_BANS_EVERY_MS).unref();
  }

  static async open(parts: NodeParts): Promise<NodeAgent> {
    const bans = new BanList(parts.store.bans);
    await bans.read();
    return new NodeAgent(parts, bans);
  }

  close(): void {
    clearInterval(this.timer);
    this.sampler.close();
  }

  private async readBans(): Promise<null> {
    await this.bans.read();
    this.doorman.enforce();
    return null;
  }

  private report(request: z.infer<typeof ReportRequest>): NodeReport {
    const { rooms, cluster, readiness } = this.parts;
    const isWanted = (request.node ?? cluster.id) === cluster.id;
    const wordsOfRoom = ({ address, joiners }: Room): (string | undefined)[] => [
      roomKey(address),
      ...[...joiners.values()].flatMap((joiner) => [...joiner.names, ...wordsOf(joiner)]),
    ];
    const { total, first } = searchAmong(isWanted ? rooms.all() : [], wordsOfRoom, request);
    const named = isWanted ? this.doorman.inLobby.filter(({ user }) => user) : [];
    const once = new Map(named.map((visitor) => [`${visitor.user?.id} ${visitor.address}`, visitor]));
    return {
      machine: hostname(),
      nowMs: Date.now(),
      upSeconds: Math.round(process.uptime()),
      reasons: readiness.reasons,
      samples: this.sampler.latest(request.seconds),
      rooms: { total, first: first.map((room) => this.describeRoom(room)) },
      lobby: searchAmong([...once.values()], wordsOf, request),
    };
  }

  private describeRoom({ address, host, joiners }: Room): RoomDetail {
    return {
      ...address,
      title: this.parts.games.get(address.game)?.info.title ?? address.game,
      phase: host.phase,
      bots: host.status().seats.filter(({ bot }) => bot).length,
      clients: [...joiners].flatMap(([member, joiner]) =>
        member.session.ending ? [] : this.describeClient(member, joiner),
      ),
    };
  }

  private describeClient(member: Member, { user, address, names }: Joiner): RoomClient {
    const id = this.ids.get(member) ?? ++this.lastId;
    this.ids.set(member, id);
    const active = member.connected ? member.session.active : undefined;
    const link = active && {
      kind: active.link.kind,
      rttMs: Math.round(active.flight.quality.rttMs),
      loss: active.flight.quality.sendLoss.share,
    };
    return { id, names: [...names], user, address, link };
  }

  /** Returns the names on the seats. */
  private kick({ client, reason }: z.infer<typeof KickRequest>): string[] {
    const everyone = this.parts.rooms.all().flatMap((room) => [...room.joiners]);
    const [member, joiner] = everyone.find(([each]) => this.ids.get(each) === client) ?? [];
    if (!member || !joiner || member.session.ending) throw new Refused(404, "They have left already.");
    member.session.abort({ cause: "closed", reason: withReason("The operator put you out", reason) });
    return [...joiner.names];
  }

  private closeRoom(request: z.infer<typeof CloseRequest>): null {
    const { rooms } = this.parts;
    const room = rooms.all().find(({ address }) => roomKey(address) === roomKey(request));
    if (!room) throw new Refused(404, "That room has closed already.");
    rooms.close(room, withReason("The operator closed this room", request.reason));
    return null;
  }
}
