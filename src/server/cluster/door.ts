import { randomBytes } from "node:crypto";
import * as z from "zod/mini";
import { JoinRequest, type Seats } from "../../protocol/join.ts";
import { roomKey } from "../../protocol/lobby.ts";
import { type Games, gameNamed } from "../api-routes.ts";
import { Booking } from "../booking.ts";
import { Joiner } from "../joiner.ts";
import { Refused } from "../refused.ts";
import type { Rooms } from "../rooms.ts";
import type { Cluster } from "./cluster.ts";
import { Away } from "./hub.ts";

export const TICKET_MS = 15_000;
const MOST_TICKETS = 20_000;

const Applicant = z.object({ request: JoinRequest, joiner: Joiner });
type Applicant = z.infer<typeof Applicant>;

/** It names the node that hosts the room. Only that node gives a ticket. */
export const TICKET = {
  name: "ticket",
  request: Applicant,
  answer: z.object({ node: z.string(), pass: z.optional(z.object({ ticket: z.string(), url: z.string() })) }),
};
export const BOOK = {
  name: "book",
  request: z.object({ game: z.string(), version: z.string(), booking: Booking }),
  answer: z.null(),
};

const keyOf = ({ game, room: code }: JoinRequest): string => roomKey({ game, code });

/**
 * The way into this node's rooms. A ticket stands for a request and for who made it, as the node that saw their
 * cookie found them. It holds the room's claim but no seat, so one that is never used costs nobody anything.
 */
export class Door {
  private readonly cluster: Cluster;
  private readonly rooms: Rooms;
  private readonly games: Games;
  private readonly tickets = new Map<string, Applicant & { readonly expiry: NodeJS.Timeout }>();

  constructor(cluster: Cluster, rooms: Rooms, games: Games) {
    this.cluster = cluster;
    this.rooms = rooms;
    this.games = games;
    rooms.claims = cluster.claims;
    cluster.mail.answer(TICKET, (applicant) => this.issue(applicant));
    cluster.mail.answer(BOOK, (request) => this.book(request));
  }

  /** Takes the seats. Whether or not that works, the ticket is spent. */
  redeem(ticket: string): Seats {
    const held = this.tickets.get(ticket);
    if (!held && !ticket.startsWith(`${this.cluster.id}.`))
      throw new Refused(
        421,
        "The ticket is for another server. Each needs a --node-url that leads to it alone.",
      );
    if (!held) throw new Refused(410, "The ticket has been used, or is too old. Join again.");
    try {
      return this.rooms.join(gameNamed(this.games, held.request.game), held.request, held.joiner);
    } finally {
      this.discard(ticket);
    }
  }

  close(): void {
    for (const ticket of this.tickets.keys()) this.discard(ticket);
  }

  private async issue(applicant: Applicant): Promise<z.infer<typeof TICKET.answer>> {
    const { cluster, rooms, tickets } = this;
    const { request } = applicant;
    const key = keyOf(request);
    if (tickets.size >= MOST_TICKETS)
      throw new Refused(503, "Too many players are joining. Try again in a moment.");
    const room = rooms.get(key);
    // The first wing's claim is gone, so this one is about to close.
    if (room?.wing?.isFirst === false) throw new Refused(503, "The room has only just closed. Try again.");
    if (!room) this.checkOpening(request);
    else if (!this.hasVersion(request))
      throw new Refused(409, `Room ${request.room} is finishing a match on an older version of the game.`);
    // A node that has yet to claim its rooms again may be hosting this one.
    if (!cluster.claims.has(key) && !cluster.isSettled) throw new Away();
    const node = await cluster.claims.take(key);
    if (node !== cluster.id) return { node };
    const ticket = `${node}.${randomBytes(18).toString("base64url")}`;
    tickets.set(ticket, { ...applicant, expiry: setTimeout(() => this.discard(ticket), TICKET_MS).unref() });
    return { node, pass: { ticket, url: cluster.self.url } };
  }

  private async book(request: z.infer<typeof BOOK.request>): Promise<null> {
    const { claims, id } = this.cluster;
    const { game, booking } = request;
    const key = roomKey({ game, code: booking.code });
    this.checkOpening(request);
    // Its code is new, so another holder is a node that was asked first, and was slow to say that it had done it.
    if ((await claims.take(key)) !== id) return null;
    try {
      this.rooms.book(gameNamed(this.games, game), booking);
    } finally {
      claims.letGo(key);
    }
    return null;
  }

  private hasVersion({ game, version }: Pick<JoinRequest, "game" | "version">): boolean {
    return this.games.get(game)?.info.version === version;
  }

  private checkOpening(request: Pick<JoinRequest, "game" | "version">): void {
    this.rooms.checkSpace();
    if (!this.hasVersion(request))
      throw new Refused(503, "The game is being updated. Reload the page in a moment.");
  }

  private discard(ticket: string): void {
    const held = this.tickets.get(ticket);
    if (!held) return;
    this.tickets.delete(ticket);
    clearTimeout(held.expiry);
    this.cluster.claims.letGo(keyOf(held.request));
  }
}
