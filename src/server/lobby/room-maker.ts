import type { User } from "../../protocol/accounts.ts";
import { type RoomAddress, roomKey } from "../../protocol/lobby.ts";
import { type Chosen, choiceForms, RefusedChoice } from "../../sim/choice-form.ts";
import { type Booking, newCode } from "../booking.ts";
import type { Usher } from "../cluster/usher.ts";
import type { HostedGame } from "../hosted-game.ts";
import { Refused } from "../refused.ts";
import type { Drafts, Ledger } from "./ledger.ts";
import type { Presence } from "./presence.ts";
import { busyIn, dropPlace, heldSeat, type OpenSearch, type UserState } from "./user-state.ts";

/** Longer than it takes to ask nodes for a room, even if none answers. */
const BOOKED_MS = 13_000;

/** What room to make, and for whom, in the order of their seats. */
export interface Terms extends Pick<Booking, "kind" | "listed" | "options"> {
  readonly game: HostedGame;
  readonly players: readonly UserState[];
}

/** Every option's value, with `given` laid over the game's own. */
export function optionsOf(game: HostedGame, given?: Chosen): Chosen {
  try {
    return choiceForms(game.loaded).options.parse(given);
  } catch (error) {
    throw error instanceof RefusedChoice ? new Refused(400, error.message) : error;
  }
}

/** The state of the user who asks, who must be free to play. */
export function freeSelf(drafts: Drafts, { id }: User): UserState {
  const state = drafts.get(id);
  if (!state || state.nodes.length === 0) throw new Refused(409, "You are no longer in the lobby.");
  if (busyIn(state)) throw new Refused(409, "You have a seat in a room. Return to it, or leave it first.");
  return state;
}

/** Makes rooms for people in the lobby. They become busy in the same step that decides it, so nobody gets two. */
export class RoomMaker {
  private readonly ledger: Ledger;
  private readonly presence: Presence;
  private readonly usher: Usher;

  constructor(ledger: Ledger, presence: Presence, usher: Usher) {
    this.ledger = ledger;
    this.presence = presence;
    this.usher = usher;
  }

  /** `decide` runs as a change of the ledger. If it returns terms, the room is made and its players are sent there. */
  async make(ids: readonly string[], decide: (drafts: Drafts) => Terms | undefined): Promise<void> {
    const claim = await this.ledger.update(ids, (drafts) => {
      const terms = decide(drafts);
      return terms && this.claim(terms);
    });
    if (!claim) return;
    const { game, booking, room, givenUp, searches } = claim;
    try {
      await this.usher.book(game, booking);
    } catch (error) {
      await this.ledger.update(ids, (drafts) => {
        for (const [id, state] of drafts) {
          state.places = state.places.filter((place) => place.node || roomKey(place) !== roomKey(room));
          if (!busyIn(state)) state.search ??= searches.get(id);
        }
      });
      throw error;
    }
    await Promise.all([
      ...givenUp.map((seat) => this.presence.publish({ type: "unseat", ...seat })),
      ...booking.users.map(({ id }) =>
        this.presence.publish({ type: "tell", userId: id, message: { type: "go", room } }),
      ),
    ]);
  }

  async leave({ id }: User): Promise<void> {
    const room = await this.ledger.update([id], (drafts) => {
      const state = drafts.get(id);
      const seat = state && heldSeat(state);
      if (!seat) throw new Refused(409, "You have no seat in a room.");
      dropPlace(state, seat);
      return seat;
    });
    await this.presence.publish({ type: "unseat", userId: id, room });
  }

  private claim({ game, players, kind, listed, options }: Terms): Claim {
    this.usher.checkSpace();
    const users = players.map(({ user }) => user);
    const room = { game: game.info.name, code: newCode({ kind, listed }) };
    const searches = new Map(players.map(({ user, search }) => [user.id, search]));
    // A seat that they walked away from would put them in that room's next match.
    const givenUp = players.flatMap(({ user, places }) =>
      places.filter(({ away }) => away).map((place) => ({ userId: user.id, room: place })),
    );
    for (const state of players) {
      state.search = undefined;
      state.sent = state.sent.filter(({ to }) => !users.some(({ id }) => id === to.id));
      state.places = state.places.filter(({ away }) => !away);
      state.places.push({
        ...room,
        doing: "waiting",
        listed,
        away: false,
        bookedUntilMs: Date.now() + BOOKED_MS,
      });
    }
    return { game, room, givenUp, searches, booking: { code: room.code, kind, listed, options, users } };
  }
}

interface Claim {
  readonly game: HostedGame;
  readonly room: RoomAddress;
  readonly booking: Booking;
  /** To give back if no room can be had. */
  readonly searches: ReadonlyMap<string, OpenSearch | undefined>;
  readonly givenUp: readonly { readonly userId: string; readonly room: RoomAddress }[];
}
