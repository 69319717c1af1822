import type { Logger } from "pino";
import type { Identity } from "../accounts/identity.ts";
import type { Games } from "../api-routes.ts";
import type { Ledger } from "./ledger.ts";
import type { Presence } from "./presence.ts";
import type { RoomMaker } from "./room-maker.ts";
import type { Roster } from "./roster.ts";

/** What the parts of one process's lobby share. */
export interface LobbyParts {
  readonly games: Games;
  readonly identity: Identity;
  readonly presence: Presence;
  readonly ledger: Ledger;
  readonly roster: Roster;
  readonly maker: RoomMaker;
  readonly log: Logger;
}

/** Lets work go on that nobody waits for. A failure is logged. */
export function inBackground(log: Logger, work: Promise<unknown>): void {
  work.catch((error: unknown) => log.error({ err: error }, "the lobby could not be kept up to date"));
}
