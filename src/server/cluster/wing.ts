import * as z from "zod/mini";
import { encodeMessage } from "../../protocol/room-messages.ts";
import { SENT_BACK } from "../../protocol/sent-back.ts";
import type { Member } from "../../room/member.ts";
import { Travel, type Traveller } from "../../room/travel.ts";
import type { BorderReport, Frontier } from "../../sync/zones/frontier.ts";
import { Joiner } from "../joiner.ts";
import { Refused } from "../refused.ts";
import type { Room, RoomWing } from "../room.ts";
import type { Cluster } from "./cluster.ts";
import type { Usher } from "./usher.ts";

/** An unchanged report is sent again this often. */
const BEAT_MS = 250;
/** Nobody crosses to a wing that has been silent for this long, and what it showed is taken away. */
const SILENT_MS = 1500;
/** How long a client has to hear where it is to go. */
const HAND_OVER_MS = 5000;

/** Only nodes with the same version of a game write these, so what comes from the rules is taken to have its form. */
export const REPORT = {
  name: "wing report",
  request: z.object({
    match: z.string(),
    wing: z.int(),
    /** By wing, its node as the sender knows it. The first wing has the say. */
    nodes: z.array(z.string()),
    tick: z.int(),
    /** The seats that the sender holds, with those of players who are coming or going. */
    held: z.array(z.int()),
    accepts: z.boolean(),
    borders: z.custom<BorderReport>(),
  }),
  answer: z.null(),
};
export const CROSS = {
  name: "wing crossing",
  request: z.object({ match: z.string(), joiner: Joiner, traveller: z.custom<Traveller>() }),
  answer: z.object({ token: z.string() }),
};
export const CLOSED = {
  name: "wing closed",
  request: z.object({ match: z.string(), node: z.string(), reason: z.string() }),
  answer: z.null(),
};
type Report = z.infer<typeof REPORT.request>;

export interface WingParts {
  /** Names the match among the nodes. */
  readonly id: string;
  readonly cluster: Cluster;
  readonly usher: Usher;
  readonly frontier: Frontier;
  /** By wing. One that no node hosts just now is "". */
  readonly nodes: string[];
  /** The first wing is given this, to find a node for each that has none. */
  readonly findNodes?: (nowMs: number) => void;
  readonly onClose: () => void;
}

/**
 * This node's share of a room whose zones are on several. Each share is a room of the same code. The first is the one
 * that people join: it gives out all seats, and the others close with it.
 */
export class Wing implements RoomWing {
  private readonly room: Room;
  private readonly parts: WingParts;
  private readonly peers = new Map<number, Pick<Report, "held" | "accepts"> & { readonly atMs: number }>();
  private readonly sent = new Map<number, { readonly text: string; readonly atMs: number }>();
  /** Clients that have been told where to go, and by when they must have. */
  private readonly handedOver = new Map<Member, number>();
  private travel: Travel | undefined;
  private closeReason: string | undefined;

  constructor(room: Room, parts: WingParts) {
    this.room = room;
    this.parts = parts;
    // This node may not even have heard yet that the first wing's is there.
    if (!this.isFirst) this.peers.set(0, { held: [], accepts: false, atMs: performance.now() });
  }

  get isFirst(): boolean {
    return this.parts.frontier.own === 0;
  }

  get isNeeded(): boolean {
    return !this.isFirst || this.room.host.seating.lent.size > 0;
  }

  beforeTick(nowMs: number): string | undefined {
    const { cluster, frontier, nodes } = this.parts;
    for (const [wing, node] of nodes.entries()) {
      if (node === "" || nowMs - (this.peers.get(wing)?.atMs ?? 0) < SILENT_MS) continue;
      frontier.forget(wing);
      if (cluster.isGone(node)) this.hearClosed(node, SENT_BACK.lost);
    }
    for (const [member, untilMs] of this.handedOver) {
      if (nowMs >= untilMs) member.session.abort({ cause: "lost", reason: "The crossing took too long." });
      if (member.session.ending) this.handedOver.delete(member);
    }
    this.travel?.beforeTick(nowMs);
    return this.closeReason;
  }

  afterTick(nowMs: number): void {
    const { host } = this.room;
    const { frontier, nodes, findNodes } = this.parts;
    if (host.match?.frontier !== frontier || !host.match.borders) {
      this.close("The match is over.");
      return;
    }
    this.travel ??= new Travel(host, host.match, host.match.borders, frontier, (zone) => {
      const wing = frontier.wings[zone] ?? -1;
      return nodes[wing] !== "" && this.peers.get(wing)?.accepts === true;
    });
    this.report(nowMs);
    for (const [member, traveller] of this.travel.takeLeavers()) void this.sendOn(member, traveller);
    findNodes?.(nowMs);
  }

  close(reason: string): void {
    const { id: match, cluster, nodes, onClose } = this.parts;
    if (this.room.wing === this) this.room.wing = undefined;
    onClose();
    for (const node of this.isFirst ? nodes.slice(1) : nodes.slice(0, 1))
      if (node !== "") cluster.mail.tell(node, CLOSED, { match, node: cluster.id, reason });
  }

  /** Returns false if the sender does not host that wing, or no longer does. */
  hear({ wing, nodes: told, tick, held, accepts, borders }: Report): boolean {
    const { frontier, nodes } = this.parts;
    if (wing === 0) nodes.splice(0, nodes.length, ...told);
    if (nodes[wing] !== told[wing]) return false;
    frontier.hear(wing, tick, borders);
    this.peers.set(wing, { held, accepts, atMs: performance.now() });
    this.countLent();
    return true;
  }

  hearClosed(node: string, reason: string): void {
    const { frontier, nodes } = this.parts;
    const wing = nodes.indexOf(node);
    // A report that crossed the first news is answered too, by a node that no longer knows why the room closed.
    if (wing === 0) this.closeReason ??= reason;
    if (wing <= 0 || !this.isFirst) return;
    this.room.log.warn({ node, reason }, "some of the room's zones have no node");
    nodes[wing] = "";
    frontier.forget(wing);
    this.peers.delete(wing);
    this.countLent();
  }

  /** Keeps a traveller's seats, and returns the token for them. */
  receive({ joiner, traveller }: z.infer<typeof CROSS.request>): string {
    const { room, travel } = this;
    const nowMs = performance.now();
    if (!travel?.hasSpaceFor(traveller.departure) || room.isRetiring)
      throw new Refused(503, "The zone takes nobody just now.");
    const { member, token } = room.keepSeats(joiner, traveller.admission, nowMs);
    travel.expect(member, traveller);
    // The first wing must hear that the seats are held here before it can hear that they are free there.
    this.report(nowMs);
    return token;
  }

  private async sendOn(member: Member, traveller: Traveller): Promise<void> {
    const { id: match, cluster, usher, frontier, nodes } = this.parts;
    const { departure } = traveller;
    try {
      const node = usher.describe(nodes[frontier.wings[departure.to] ?? -1] ?? "");
      const joiner = this.room.joiners.get(member) ?? { asSelf: false, names: [] };
      const { token } = await cluster.mail.ask(node.id, CROSS, { match, joiner, traveller });
      member.session.sendMessage(encodeMessage({ type: "move", token, node }));
      this.handedOver.set(member, performance.now() + HAND_OVER_MS);
    } catch (error) {
      this.room.log[error instanceof Refused ? "debug" : "error"]({ err: error }, "a player could not cross");
      this.travel?.takeBack(member, departure);
    }
  }

  private report(nowMs: number): void {
    const { id: match, cluster, frontier, nodes } = this.parts;
    const { host, isRetiring } = this.room;
    const held = host.seating.taken.map(({ seat }) => seat);
    for (const [wing, borders] of frontier.reports) {
      const news = { nodes, held, accepts: !isRetiring, borders };
      const [text, last, node] = [JSON.stringify(news), this.sent.get(wing), nodes[wing]];
      frontier.reports.set(wing, { ...borders, events: [] });
      if (!node || (text === last?.text && nowMs - last.atMs < BEAT_MS)) continue;
      this.sent.set(wing, { text, atMs: nowMs });
      cluster.mail.tell(node, REPORT, {
        ...news,
        match,
        wing: frontier.own,
        tick: host.match?.clockTick ?? 0,
      });
    }
  }

  private countLent(): void {
    const { room } = this;
    const { seating } = room.host;
    if (!this.isFirst) return;
    const before = seating.lent.size;
    seating.lent = new Set([...this.peers.values()].flatMap(({ held }) => held));
    if (seating.lent.size !== before) room.tellLobby();
  }
}
