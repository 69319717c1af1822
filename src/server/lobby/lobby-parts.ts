import type { Logger } from "pino";
import type { Identity } from "../accounts/identity.ts";
import type { Games } from "../api-routes.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { Away } from "../cluster/hub.ts";
import type { Ledger } from "./ledger.ts";
import type { Presence } from "./presence.ts";
import type { RoomMaker } from "./room-maker.ts";
import type { Roster } from "./roster.ts";

/** What the parts of one process's lobby share. */
export interface LobbyParts {
  readonly games: Games;
  readonly identity: Identity;
  readonly cluster: Cluster;
  readonly presence: Presence;
  readonly ledger: Ledger;
  readonly roster: Roster;
  readonly maker: RoomMaker;
  readonly log: Logger;
}

/** Lets work go on that nobody waits for. A failure is logged, unless Redis is away, which has been. */
export function inBackground(log: Logger, work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    if (!(error instanceof Away)) log.error({ err: error }, "the lobby could not be kept up to date");
  });
}
