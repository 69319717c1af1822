import { isDeepStrictEqual } from "node:util";
import { roomKey } from "../../protocol/lobby.ts";
import type { Attendance, Share } from "./attendance.ts";
import { inBackground, type LobbyParts } from "./lobby-parts.ts";
import type { UserState } from "./user-state.ts";

/**
 * Holds what the shared state says of this node against what is so here, and puts it right. That one rule covers a
 * write that failed, a Redis that came back empty or out of date, and this node having been taken for dead.
 */
export class Audit {
  private readonly parts: LobbyParts;
  private readonly attendance: Attendance;
  private suspects = new Set<string>();

  constructor(parts: LobbyParts, attendance: Attendance) {
    this.parts = parts;
    this.attendance = attendance;
  }

  /** News takes a moment to come round, so it mends only what was amiss the last time too. */
  sweep(): void {
    const { suspects } = this;
    const amiss = this.findAmiss((id) => this.parts.roster.get(id));
    for (const [key, mend] of amiss) if (suspects.has(key) && amiss.delete(key)) mend();
    this.suspects = new Set(amiss.keys());
  }

  /** Call it after a new snapshot, with the states that were known before. */
  restore(formers: ReadonlyMap<string, UserState>): void {
    for (const mend of this.findAmiss((id) => formers.get(id)).values()) mend();
    this.suspects.clear();
  }

  private findAmiss(formerOf: (id: string) => UserState | undefined): Map<string, () => void> {
    const { attendance } = this;
    const { shares, listings } = attendance;
    const { roster, ledger, cluster, presence, log } = this.parts;
    const amiss = new Map<string, () => void>();
    const check = ({ user }: Share | UserState): void => {
      if (!this.agrees(roster.get(user.id), shares.get(user.id)) && !ledger.isWriting(user.id))
        amiss.set(user.id, () => attendance.rewrite(user, formerOf(user.id)));
    };
    for (const share of shares.values()) check(share);
    for (const state of roster.all()) if (!shares.has(state.user.id)) check(state);

    for (const [key, listing] of listings) {
      if (!isDeepStrictEqual(listing, roster.rooms.get(key)?.listing))
        amiss.set(key, () => attendance.onListing(listing, listing));
    }
    for (const [key, { node, listing: room }] of roster.rooms) {
      if (node === cluster.id && !listings.has(key))
        amiss.set(key, () => inBackground(log, presence.publish({ type: "room", room })));
    }
    return amiss;
  }

  private agrees(state: UserState | undefined, share: Share | undefined): boolean {
    const { id } = this.parts.cluster;
    const places = state?.places.filter(({ node }) => node === id) ?? [];
    return (
      (state?.nodes.includes(id) ?? false) === (share?.isInLobby ?? false) &&
      places.length === (share?.places.size ?? 0) &&
      places.every(({ node: _, ...place }) => isDeepStrictEqual(place, share?.places.get(roomKey(place))))
    );
  }
}
