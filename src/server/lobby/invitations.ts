import { randomUUID } from "node:crypto";
import type { User } from "../../protocol/accounts.ts";
import { INVITATION_MS, type LobbyRequest } from "../../protocol/lobby.ts";
import { gameNamed } from "../api-routes.ts";
import { Refused } from "../refused.ts";
import type { LobbyParts } from "./lobby-parts.ts";
import { freeSelf, optionsOf, type Terms } from "./room-maker.ts";
import { availability, busyIn, isOnline, named, type SentInvitation, type UserState } from "./user-state.ts";

const MOST_SENT = 8;
/** Counted from the roster, so racing senders may pass it by a few. */
const MOST_RECEIVED = 32;
const GONE = "That invitation is no longer open.";

/** An invitation is kept in its sender's state, where it outlasts their leaving, so as to say so. */
export class Invitations {
  private readonly parts: LobbyParts;

  constructor(parts: LobbyParts) {
    this.parts = parts;
  }

  /** A second invitation to the same person takes the place of the first. */
  invite(user: User, request: Extract<LobbyRequest, { type: "invite" }>): Promise<void> {
    const game = gameNamed(this.parts.games, request.game);
    const { name, title, players } = game.info;
    if (request.to === user.id) throw new Refused(400, "You cannot invite yourself.");
    if (players.max < 2) throw new Refused(400, `${title} is for one player.`);
    const terms = {
      game: name,
      options: optionsOf(game, request.options),
      private: request.private ?? false,
    };
    return this.parts.maker.make([user.id, request.to], (drafts) => {
      const nowMs = Date.now();
      const own = freeSelf(drafts, user);
      const other = drafts.get(request.to);
      if (!other || !isOnline(other)) throw new Refused(409, "That player has left.");
      if (busyIn(other)) throw new Refused(409, `${other.user.name} is in another room.`);
      const crossed = other.sent.find(
        ({ to, game, expiresAtMs }) => to.id === user.id && game === name && expiresAtMs > nowMs,
      );
      if (crossed && availability(other) === "open")
        return this.terms({ ...crossed, private: crossed.private || terms.private }, other, own);

      own.sent = own.sent.filter(({ to }) => to.id !== request.to);
      if (own.sent.length >= MOST_SENT)
        throw new Refused(409, `You have ${MOST_SENT} invitations out. Cancel one first.`);
      const inviters = this.parts.roster.invitersOf(request.to).filter((from) => from.user.id !== user.id);
      if (inviters.length >= MOST_RECEIVED)
        throw new Refused(409, `${other.user.name} has too many invitations to answer.`);
      own.sent.push({
        ...terms,
        id: randomUUID(),
        to: named(other.user),
        expiresAtMs: nowMs + INVITATION_MS,
      });
      return undefined;
    });
  }

  accept(user: User, id: string): Promise<void> {
    const fromId = this.senderOf(user, id);
    return this.parts.maker.make([fromId, user.id], (drafts) => {
      const [from, invitation] = find(drafts.get(fromId), id);
      const own = freeSelf(drafts, user);
      const state = availability(from);
      if (state === "left") throw new Refused(409, `${from.user.name} has left.`);
      if (state === "busy") throw new Refused(409, `${from.user.name} is in another room.`);
      return this.terms(invitation, from, own);
    });
  }

  async decline(user: User, id: string): Promise<void> {
    const fromId = this.senderOf(user, id);
    await this.withdraw(fromId, id);
    await this.notify(fromId, `${user.name} declined your invitation.`);
  }

  cancel(user: User, id: string): Promise<void> {
    return this.withdraw(user.id, id);
  }

  /** Every process tries, and only the one that removes an invitation tells its sender. */
  async expire({ user, sent }: UserState, nowMs: number): Promise<void> {
    const isOver = ({ expiresAtMs }: SentInvitation): boolean => expiresAtMs <= nowMs;
    if (!sent.some(isOver)) return;
    const expired = await this.parts.ledger.update([user.id], (drafts) => {
      const state = drafts.get(user.id);
      const over = state?.sent.filter(isOver) ?? [];
      if (state) state.sent = state.sent.filter((each) => !isOver(each));
      return over;
    });
    for (const { to } of expired) await this.notify(user.id, `${to.name} did not answer your invitation.`);
  }

  private senderOf(user: User, id: string): string {
    const from = this.parts.roster
      .invitersOf(user.id)
      .find(({ sent }) => sent.some((each) => each.id === id && each.to.id === user.id));
    if (!from) throw new Refused(404, GONE);
    return from.user.id;
  }

  private withdraw(fromId: string, id: string): Promise<void> {
    return this.parts.ledger.update([fromId], (drafts) => {
      const [from, invitation] = find(drafts.get(fromId), id);
      from.sent = from.sent.filter((each) => each !== invitation);
    });
  }

  private notify(userId: string, text: string): Promise<void> {
    return this.parts.presence.publish({ type: "tell", userId, message: { type: "notice", text } });
  }

  private terms(invitation: SentInvitation, from: UserState, to: UserState): Terms {
    const game = gameNamed(this.parts.games, invitation.game);
    const { options } = invitation;
    return { game, options, kind: "invited", listed: !invitation.private, players: [from, to] };
  }
}

function find(from: UserState | undefined, id: string): [UserState, SentInvitation] {
  const invitation = from?.sent.find((each) => each.id === id && each.expiresAtMs > Date.now());
  if (!from || !invitation) throw new Refused(404, GONE);
  return [from, invitation];
}
