import type { ClusterOptions } from "./cluster/local-node.ts";
import type { ServedGame } from "./hosted-game.ts";
import type { LimitOptions } from "./limits/limits.ts";
import type { MountOptions } from "./mounting.ts";
import type { Caps } from "./rooms.ts";
import type { DataOptions } from "./stored-data.ts";
import type { TlsOptions } from "./tls.ts";

export const DEFAULT_PORT = 4700;

/** What `startServer` hosts, and how. Only `games` is needed. */
export interface ServerOptions
  extends Caps,
    ClusterOptions,
    DataOptions,
    TlsOptions,
    LimitOptions,
    MountOptions {
  readonly games: readonly ServedGame[];
  /** For HTTP and WebSocket over TCP, and WebRTC over UDP. The default is 4700; with 0 the system picks one. */
  readonly port?: number;
  /** The default, 127.0.0.1, is out of reach of other machines. */
  readonly host?: string;
  /** The IP address for WebRTC and raw UDP, which no proxy carries. The default is that of `host`. */
  readonly udpHost?: string;
  /** For raw UDP, which only Node clients use. By default the system picks one. */
  readonly udpPort?: number;
  /** `host` or `host:port` at which players reach the WebRTC port, behind NAT or in a container. */
  readonly publicAddress?: string;
  /** `host` or `host:port` of a STUN server, from which to learn that address instead. By default none is used. */
  readonly stun?: string;
  /** The proxies whose X-Forwarded headers are believed: addresses, ranges, `loopback` or `private`. By default none. */
  readonly trustProxy?: readonly string[];
  /** Announces the server on the local network, and lists the others there in the lobby. */
  readonly announce?: boolean;
  /** Whoever gives this may use `/operator/`, and change any match from its console. It needs 16 characters. By default nobody may. */
  readonly operatorToken?: string;
  /** Lets every client do so, with no token. It is for a maker's own machine. */
  readonly openConsole?: boolean;
  /** @internal Under `dev`: serves workbenches, and lets one that gives this save. */
  readonly workbenchToken?: string;
  /** Serves the site at `/`: the lobby, leaderboards and accounts. */
  readonly site?: boolean;
  /** @internal The built site, if not the engine's own. */
  readonly siteFolder?: string;
  /** The origins of pages that are served elsewhere and may play here, such as `https://example.com`, or `*`. By default none. */
  readonly allowOrigin?: readonly string[];
  /** Logs go to standard error as JSON lines. The default is `info`. */
  readonly logLevel?: "debug" | "info" | "warn" | "error" | "silent";
}
