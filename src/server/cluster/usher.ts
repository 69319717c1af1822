import { type JoinRequest, OTHER_VERSION, type Pass, type RoomNode } from "../../protocol/join.ts";
import { roomKey } from "../../protocol/lobby.ts";
import { type Booking, isMatchedCode } from "../booking.ts";
import type { HostedGame } from "../hosted-game.ts";
import type { Joiner } from "../joiner.ts";
import { Refused } from "../refused.ts";
import type { Rooms } from "../rooms.ts";
import type { Cluster } from "./cluster.ts";
import { BOOK, TICKET } from "./door.ts";
import { Away } from "./hub.ts";
import { Silent } from "./mail.ts";
import { Placement } from "./placement.ts";

/** Nodes that are asked to open one room. */
const MOST_TRIES = 3;
/** Other nodes that a client is told of. */
const MOST_OTHERS = 2;

/** Whether another node might do what this one would not. */
const isUnable = (error: unknown): boolean => error instanceof Refused && error.statusCode === 503;

/** Leads players and bookings to the node that hosts a room, or to the one that should. */
export class Usher {
  private readonly cluster: Cluster;
  private readonly rooms: Rooms;
  private readonly placement = new Placement();

  constructor(cluster: Cluster, rooms: Rooms) {
    this.cluster = cluster;
    this.rooms = rooms;
  }

  /** Throws if no node can open a room. */
  checkSpace(): void {
    if (!this.cluster.nodes.some(({ state }) => state === "ready")) this.rooms.checkSpace();
  }

  async book({ info: { name: game, version } }: HostedGame, booking: Booking): Promise<void> {
    await this.place((node) => this.cluster.mail.ask(node, BOOK, { game, version, booking }));
  }

  async passFor(game: HostedGame, request: JoinRequest, joiner: Joiner): Promise<Pass> {
    const { cluster } = this;
    if (request.version !== game.info.version) throw new Refused(409, OTHER_VERSION);
    const ask = async (node: string, mayPassOn = true): Promise<Pass> => {
      const { node: host, pass } = await cluster.mail.ask(node, TICKET, { request, joiner });
      if (pass) return { ticket: pass.ticket, node: { id: host, url: pass.url, others: this.others(host) } };
      if (mayPassOn) return ask(host, false);
      throw new Refused(503, "The room has only just closed. Try again.");
    };
    const key = roomKey({ game: request.game, code: request.room });
    const holder = await cluster.holderOf(key);
    if (isMatchedCode(request.room)) return ask(holder ?? (await this.holderOfMatch(key)));
    if (!holder) return this.place(ask);
    return ask(holder).catch((error: unknown) => {
      // The room may have closed meanwhile, on a node that opens no more.
      if (!isUnable(error) || error instanceof Silent) throw error;
      return this.place(ask);
    });
  }

  /** What a client needs to know of a node. */
  describe(id: string): RoomNode {
    const card = this.cluster.nodes.find((each) => each.id === id);
    if (!card) throw new Silent(false);
    return { id, url: card.url, others: this.others(id) };
  }

  /** The nodes beside these that could open a room, with the least loaded first. */
  rankOthers(taken: readonly string[]): string[] {
    return this.placement.rank(this.cluster.punctualNodes).filter((id) => !taken.includes(id));
  }

  /** Picks the first of those, and counts a room towards its load. */
  placeAwayFrom(taken: readonly string[]): string | undefined {
    const [node] = this.rankOthers(taken);
    if (node) this.placement.add(node);
    return node;
  }

  /** Whoever comes late to a match is told so, and not left waiting in a new room of that code. */
  private async holderOfMatch(key: string): Promise<string> {
    const { cluster } = this;
    await cluster.refresh();
    if (!cluster.isSettled) throw new Away();
    const holder = await cluster.holderOf(key);
    if (!holder) throw new Refused(410, "The room for this match has closed. Find another in the lobby.");
    return holder;
  }

  /** With no node ready it asks this one, which says why not. */
  private async place<T>(ask: (node: string) => Promise<T>): Promise<T> {
    const { cluster, placement } = this;
    const [first = cluster.id, ...rest] = placement.rank(cluster.punctualNodes).slice(0, MOST_TRIES);
    for (let node = first; ; ) {
      placement.add(node);
      try {
        return await ask(node);
      } catch (error) {
        const next = rest.shift();
        if (!next || !isUnable(error)) throw error;
        node = next;
      }
    }
  }

  private others(host: string): string[] {
    const staying = this.cluster.punctualNodes.filter(({ id, state }) => id !== host && state !== "draining");
    return [...new Set(staying.map(({ url }) => new URL(url).origin))].slice(0, MOST_OTHERS);
  }
}
