import type { FastifyInstance } from "fastify";
import { JoinRequest, type NodeNews, TicketRequest } from "../../protocol/join.ts";
import { type Games, gameNamed, parseBody } from "../api-routes.ts";
import { contentPolicy } from "../http-app.ts";
import { allowJsonPosts } from "../other-pages.ts";
import { Away } from "./hub.ts";
import type { LocalNode } from "./local-node.ts";
import { connectSources } from "./node-url.ts";

/** None of these reads a cookie: a ticket or a token in the request is its only proof. So any page may call them. */
const OPEN_ROUTES = ["/api/seats", "/api/resume", "/api/rtc", "/api/udp", "/api/nodes/:id"];

function openToAnyPage(app: FastifyInstance): void {
  app.addHook("onRoute", (route) => {
    if (OPEN_ROUTES.includes(route.url)) route.config = { ...route.config, isForAnyPage: true };
  });
  app.addHook("onSend", async ({ routeOptions }, reply) => {
    if (routeOptions.config.isForAnyPage) reply.header("access-control-allow-origin", "*");
  });
  for (const url of OPEN_ROUTES) allowJsonPosts(app, url);
}

/** What a node needs in order to serve clients whose page came from another. Add it before the routes of links. */
export function addClusterRoutes(
  app: FastifyInstance,
  { cluster, door, rooms }: LocalNode,
  games: Games,
): void {
  openToAnyPage(app);
  app.addHook("onRequest", async ({ routeOptions }, reply) => {
    if (routeOptions.url !== "/play/:game") return;
    reply.header(
      "content-security-policy",
      contentPolicy(connectSources(cluster.nodes.map(({ url }) => url))),
    );
  });

  app.post("/api/seats", ({ body }) => door.redeem(parseBody(TicketRequest, body).ticket));
  app.post("/api/resume", ({ body, address }) => {
    const request = parseBody(JoinRequest, body);
    return rooms.resume(gameNamed(games, request.game), request, address);
  });
  app.get<{ Params: { id: string } }>("/api/nodes/:id", async ({ params }, reply): Promise<NodeNews> => {
    const isListed = (): boolean => cluster.nodes.some(({ id }) => id === params.id);
    reply.header("cache-control", "no-store");
    if (!isListed()) await cluster.refresh();
    if (!isListed() && !cluster.isSettled) throw new Away();
    return { isAlive: isListed(), hasLobby: !rooms.isDraining };
  });
}
