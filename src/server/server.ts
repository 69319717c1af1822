import { EDITS_PATH } from "../protocol/edits.ts";
import { ROOM_SOCKET_PATH } from "../protocol/join.ts";
import type { Nearby } from "../protocol/links.ts";
import { LOBBY_PATH } from "../protocol/lobby.ts";
import { SENT_BACK } from "../protocol/sent-back.ts";
import { addAccountRoutes } from "./accounts/account-routes.ts";
import { addApiRoutes } from "./api-routes.ts";
import { addArchiveRoutes } from "./archive-routes.ts";
import { addClusterRoutes } from "./cluster/cluster-routes.ts";
import { LocalNode, openShared } from "./cluster/local-node.ts";
import { defaultNodeUrl, parseNodeUrl } from "./cluster/node-url.ts";
import { type DatagramLinks, openDatagramLinks } from "./datagram-links.ts";
import { addFileRoutes, SITE_FOLDER } from "./file-routes.ts";
import { addHealthRoutes, Readiness } from "./health-routes.ts";
import { type HostedGame, hostGame } from "./hosted-game.ts";
import { httpApp } from "./http-app.ts";
import { addJoinRoute } from "./join-route.ts";
import { Lan } from "./lan.ts";
import { ClientAddresses } from "./limits/client-address.ts";
import { Limits } from "./limits/limits.ts";
import { addLinkRoutes } from "./link-routes.ts";
import { type Listening, listen } from "./listening.ts";
import { LiveEdits } from "./live-edits.ts";
import { Lobby } from "./lobby/lobby.ts";
import { lobbySocket } from "./lobby/lobby-socket.ts";
import { openLog } from "./log.ts";
import { roomMetrics } from "./metrics.ts";
import { mountPath } from "./mounting.ts";
import { openOperating } from "./operator/operating.ts";
import { operatorCheck } from "./operator-token.ts";
import { OtherPages } from "./other-pages.ts";
import { Rooms } from "./rooms.ts";
import type { ServerOptions } from "./server-options.ts";
import { roomSocket } from "./socket-link.ts";
import { acceptSockets } from "./sockets.ts";
import { openStoredData } from "./stored-data.ts";
import { readCredentials, renewCredentials } from "./tls.ts";
import { addWorkbenchRoutes } from "./workbench-routes.ts";

/** A running server, as `startServer` gives it. */
export interface Server {
  /** Such as `http://localhost:4700`, with its `path` if it has one. */
  readonly url: string;
  /** The one that it listens on, which the system picked if 0 was given. */
  readonly port: number;
  /** @internal */
  readonly edits: LiveEdits;
  /** Reads `tlsCert` and `tlsKey` again, for new connections. If they are bad it logs why, and keeps what it has. */
  renewCertificate(): Promise<void>;
  /** Opens no more rooms, lets matches finish for up to `drainSeconds`, and then closes. */
  drain(): Promise<void>;
  /** Ends every match, telling the players why, writes their results, and stops listening. */
  close(): Promise<void>;
}

/** Hosts games over HTTP, WebSocket, WebRTC and UDP. It resolves once it is listening. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const { site, siteFolder = SITE_FOLDER, allowOrigin = [] } = options;
  const prefix = mountPath(options, site === true || options.games.some(({ pageFolder }) => pageFolder));
  const others = new OtherPages(allowOrigin);
  const isOperator = operatorCheck(options.operatorToken);
  const addresses = new ClientAddresses(options.trustProxy);
  const games = new Map<string, HostedGame>();
  for (const served of options.games) {
    if (games.has(served.rules.name)) throw new Error(`Two games are named "${served.rules.name}".`);
    games.set(served.rules.name, await hostGame(served));
  }

  const log = openLog(options);
  const credentials = await readCredentials(options, log);
  const app = httpApp(log, addresses, others, credentials);
  const limits = new Limits(app, addresses, options);
  const shared = await openShared(options, log);
  const data = await openStoredData(options, log).catch((error: unknown) => {
    shared.close();
    throw error;
  });
  const giveUp = async (error: unknown): Promise<never> => {
    shared.close();
    await data.close();
    throw error;
  };
  const { identity, archive } = data;
  const rooms = new Rooms(log, options, (game, start, room) => archive.witness(game, start, room));
  rooms.operates = options.openConsole ? () => true : isOperator;
  rooms.gate = limits.gate;
  const node = new LocalNode(shared, rooms, games, log, options.zoneNodes);
  const { cluster, usher } = node;
  const links: DatagramLinks = {};
  let lan: Lan | undefined;
  const readiness = new Readiness();
  readiness.add(() => (rooms.isDraining ? "The server is draining." : undefined));
  readiness.add(() => (cluster.isAway ? "Redis is away." : undefined));
  readiness.add(() => (data.isAway() ? "The database is away." : undefined));
  const metrics = roomMetrics(rooms, games);
  metrics.gauge(
    "trifulca_waiting_results",
    "Results that have yet to be stored.",
    () => archive.waitingCount,
  );
  addHealthRoutes(app, rooms, readiness, metrics);
  if (!node.isAlone) addClusterRoutes(app, node, games);
  others.addTo(app, !node.isAlone);
  const operating = await openOperating(app, options.operatorToken, {
    games,
    rooms,
    store: data.store,
    cluster,
    readiness,
    addresses,
    log,
  }).catch(giveUp);
  addApiRoutes(app, games);
  addJoinRoute(app, games, identity, node);
  addAccountRoutes(app, identity);
  addArchiveRoutes(app, games, data);
  addLinkRoutes(app, rooms, links);
  app.get("/api/nearby", (): Nearby => ({ url: lan?.url, servers: lan?.servers() ?? [] }));
  addFileRoutes(app, games, site ? siteFolder : undefined);
  if (options.workbenchToken) addWorkbenchRoutes(app, games, options.workbenchToken);
  const lobby = await Lobby.open({
    games,
    rooms,
    identity,
    log,
    cluster,
    usher,
    presence: shared.presence,
  }).catch((error: unknown) => {
    operating.close();
    return giveUp(error);
  });
  const edits = new LiveEdits(games, rooms);
  const isEdited = options.games.some(({ build }) => build !== undefined);
  const socketRoutes = {
    [ROOM_SOCKET_PATH]: {
      ...roomSocket(rooms, node.isAlone ? undefined : cluster.id),
      isForAnyPage: others.arePossible,
    },
    [LOBBY_PATH]: lobbySocket(lobby, identity, limits.bookingsOf, operating.admitToLobby),
    ...(isEdited && { [EDITS_PATH]: edits.route }),
  };
  const dropSockets = acceptSockets(app.server, limits.onSockets(socketRoutes), log);

  let listening: Listening | undefined;
  const stop = async (): Promise<void> => {
    rooms.isDraining = true;
    rooms.closeAll(SENT_BACK.stopped);
    operating.close();
    await lobby.close();
    await node.leave();
    shared.close();
    listening?.unmount?.();
    dropSockets();
    links.udp?.close();
    await Promise.all([app.close(), lan?.close()]);
    await data.close();
  };
  let stopping: Promise<void> | undefined;
  const close = (): Promise<void> => (stopping ??= stop());
  const drain = (): Promise<void> => node.drain(options.drainSeconds).then(close);

  try {
    listening = await listen(app, options, prefix, Object.keys(socketRoutes));
    await openDatagramLinks(links, listening.address, options, log);
    const nodeUrl = options.nodeUrl ?? defaultNodeUrl(listening.url, listening.host, options.publicAddress);
    await node.enter(parseNodeUrl(nodeUrl), data.store);
  } catch (error) {
    await close();
    throw error;
  }
  const { scheme, url } = listening;
  const { port } = listening.address;
  if (options.announce) {
    lan = new Lan((error) => log.warn({ err: error }, "the local network cannot be reached by multicast"));
    lan.announce(scheme, port, [...games.keys()]);
  }
  const renewCertificate = (): Promise<void> => renewCredentials(app.server, options, log);
  return { edits, port, url, renewCertificate, drain, close };
}
