import type { FastifyInstance } from "fastify";
import { JoinRequest, type NodeNews, TicketRequest } from "../../protocol/join.ts";
import { type Games, gameNamed, parseBody } from "../api-routes.ts";
import { contentPolicy } from "../http-app.ts";
import { Away } from "./hub.ts";
import type { LocalNode } from "./local-node.ts";
import { connectSources } from "./node-url.ts";

/** What a node needs in order to serve clients whose page came from another. */
export function addClusterRoutes(
  app: FastifyInstance,
  { cluster, door, rooms }: LocalNode,
  games: Games,
): void {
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
