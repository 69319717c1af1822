import Fastify, { type FastifyReply, type FastifyRequest } from "fastify";
import { pino } from "pino";
import { EDITS_PATH } from "../protocol/edits.ts";
import type { Nearby } from "../protocol/links.ts";
import { LOBBY_PATH } from "../protocol/lobby.ts";
import { addAccountRoutes } from "./accounts/account-routes.ts";
import { refuseForeignWrites } from "./accounts/origin.ts";
import { addApiRoutes } from "./api-routes.ts";
import { addArchiveRoutes } from "./archive-routes.ts";
import { addFileRoutes } from "./file-routes.ts";
import { type HostedGame, hostGame, type ServedGame } from "./hosted-game.ts";
import { Lan } from "./lan.ts";
import { ClientAddresses } from "./limits/client-address.ts";
import { addLinkRoutes, type DatagramLinks } from "./link-routes.ts";
import { LiveEdits } from "./live-edits.ts";
import { Lobby } from "./lobby/lobby.ts";
import { lobbySocket } from "./lobby/lobby-socket.ts";
import { MemoryPresence } from "./lobby/memory-presence.ts";
import { operatorCheck } from "./operator-token.ts";
import { Refused } from "./refused.ts";
import { type Caps, Rooms } from "./rooms.ts";
import { RtcLinks } from "./rtc-link.ts";
import { roomSocket } from "./socket-link.ts";
import { acceptSockets } from "./sockets.ts";
import { type DataOptions, openStoredData } from "./stored-data.ts";
import { UdpLinks } from "./udp-link.ts";
import { addWorkbenchRoutes } from "./workbench-routes.ts";

export interface ServerOptions extends Caps, DataOptions {
  readonly games: readonly ServedGame[];
  /** For HTTP and WebSocket over TCP, and WebRTC over UDP. The default is 4700; with 0 the system picks one. */
  readonly port?: number;
  /** The default, 127.0.0.1, is out of reach of other machines. */
  readonly host?: string;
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
  /** Whoever gives this in a game's console may change any match. It needs 16 characters. By default nobody may. */
  readonly operatorToken?: string;
  /** Lets every client do so, with no token. It is for a maker's own machine. */
  readonly openConsole?: boolean;
  /** @internal Under `dev`: serves workbenches, and lets one that gives this save. */
  readonly workbenchToken?: string;
  /** A built site to serve at `/`. */
  readonly lobbyFolder?: string;
  /** Logs go to standard error as JSON lines. The default is `info`. */
  readonly logLevel?: "debug" | "info" | "warn" | "error" | "silent";
}

export interface Server {
  readonly url: string;
  readonly port: number;
  /** @internal */
  readonly edits: LiveEdits;
  /** Ends every match, telling the players why, writes their results, and stops listening. */
  close(): Promise<void>;
}

export const DEFAULT_PORT = 4700;
const BODY_LIMIT_BYTES = 16 << 10;
const CONTENT_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src 'self' data: blob:",
  "connect-src 'self' data: blob:",
  "worker-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
].join("; ");

/** Programs get JSON, and a person who followed a link gets the bare sentence. */
function refuse(request: FastifyRequest, reply: FastifyReply, status: number, error: string): FastifyReply {
  const wantsPage = request.headers.accept?.includes("text/html");
  return wantsPage
    ? reply.code(status).type("text/plain; charset=utf-8").send(error)
    : reply.code(status).send({ error });
}

function explainListenError(error: unknown, host: string, port: number, flag: string): unknown {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  const explanation = {
    EADDRINUSE: `Port ${port} is already in use. Stop what is using it, or choose another with ${flag}.`,
    EACCES: `Port ${port} needs more privileges. Choose one above 1023 with ${flag}.`,
    EADDRNOTAVAIL: `${host} is not an address of this machine. Choose another with --host.`,
    ENOTFOUND: `${host} is not a known host name. Choose another with --host.`,
  }[code];
  return explanation ? new Error(explanation, { cause: error }) : error;
}

/** Hosts games over HTTP, WebSocket, WebRTC and UDP. It resolves once it is listening. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const { port = DEFAULT_PORT, host = "127.0.0.1", logLevel = "info" } = options;
  const operates = options.openConsole ? () => true : operatorCheck(options.operatorToken);
  const addresses = new ClientAddresses(options.trustProxy);
  const games = new Map<string, HostedGame>();
  for (const served of options.games) {
    if (games.has(served.rules.name)) throw new Error(`Two games are named "${served.rules.name}".`);
    games.set(served.rules.name, await hostGame(served));
  }

  const log = pino({ level: logLevel, base: undefined }, process.stderr);
  const app = Fastify({
    bodyLimit: BODY_LIMIT_BYTES,
    forceCloseConnections: true,
    requestTimeout: 30_000,
    trustProxy: addresses.isProxy,
  });
  addresses.decorate(app);
  const data = await openStoredData(options, log);
  const { identity, archive } = data;
  const rooms = new Rooms(log, options, (game, start, room) => archive.witness(game, start, room));
  rooms.operates = operates;
  app.addHook("onRequest", async (_, reply) => {
    reply.header("content-security-policy", CONTENT_POLICY).header("x-content-type-options", "nosniff");
  });
  refuseForeignWrites(app);
  app.setNotFoundHandler((request, reply) =>
    refuse(request, reply, 404, "There is nothing at this address."),
  );
  app.setErrorHandler((error: Error & { statusCode?: number }, request, reply) => {
    const status = error.statusCode ?? 500;
    if (status < 500 || error instanceof Refused) return refuse(request, reply, status, error.message);
    log.error({ err: error, route: request.routeOptions.url }, "a request failed");
    return refuse(request, reply, 500, "The server ran into an error.");
  });
  const links: DatagramLinks = {};
  let lan: Lan | undefined;
  addApiRoutes(app, games, rooms, identity);
  addAccountRoutes(app, identity);
  addArchiveRoutes(app, games, data);
  addLinkRoutes(app, rooms, links);
  app.get("/api/nearby", (): Nearby => ({ url: lan?.url, servers: lan?.servers() ?? [] }));
  addFileRoutes(app, games, options.lobbyFolder);
  if (options.workbenchToken) addWorkbenchRoutes(app, games, options.workbenchToken);
  const lobby = await Lobby.open({ games, rooms, identity, log, presence: new MemoryPresence() });
  const socketRoutes = { "/socket": roomSocket(rooms), [LOBBY_PATH]: lobbySocket(lobby, identity) };
  const edits = new LiveEdits(games, rooms);
  const isEdited = options.games.some(({ build }) => build !== undefined);
  const dropSockets = acceptSockets(
    app.server,
    { ...socketRoutes, ...(isEdited && { [EDITS_PATH]: edits.route }) },
    log,
  );

  await app.listen({ port, host }).catch(async (error: unknown) => {
    lobby.close();
    await data.close();
    throw explainListenError(error, host, port, "--port");
  });
  const [address] = app.addresses();
  const boundPort = typeof address === "object" ? address.port : port;
  const stop = async (): Promise<void> => {
    rooms.closeAll("The server has stopped.");
    lobby.close();
    dropSockets();
    links.udp?.close();
    await Promise.all([app.close(), lan?.close()]);
    await data.close();
  };
  let stopping: Promise<void> | undefined;
  const close = (): Promise<void> => (stopping ??= stop());

  try {
    const { udpPort = 0, publicAddress, stun } = options;
    if (udpPort === boundPort)
      throw new Error(`WebRTC has UDP port ${udpPort}. Choose another with --udp-port.`);
    const ip = typeof address === "object" ? address.address : host;
    links.udp = await UdpLinks.listen(ip, udpPort).catch((error: unknown) => {
      throw explainListenError(error, host, udpPort, "--udp-port");
    });
    const rtc = await RtcLinks.load({ host: ip, port: boundPort, publicAddress, stun });
    if (rtc instanceof Error) log.warn({ err: rtc }, "WebRTC is off, so browsers stay on WebSocket");
    else links.rtc = rtc;
  } catch (error) {
    await close();
    throw error;
  }
  if (options.announce) {
    lan = new Lan((error) => log.warn({ err: error }, "the local network cannot be reached by multicast"));
    lan.announce(boundPort, [...games.keys()]);
  }
  const local = ["127.0.0.1", "0.0.0.0", "::"].includes(host);
  return {
    edits,
    port: boundPort,
    url: `http://${local ? "localhost" : host.includes(":") ? `[${host}]` : host}:${boundPort}`,
    close,
  };
}
