import type { FastifyInstance } from "fastify";
import { JoinRequest, type JoinResponse } from "../protocol/join.ts";
import type { Identity } from "./accounts/identity.ts";
import { type Games, gameNamed, parseBody } from "./api-routes.ts";
import type { LocalNode } from "./cluster/local-node.ts";
import { isMixedContent } from "./cluster/node-url.ts";
import { joinerOf } from "./joiner.ts";
import { Refused } from "./refused.ts";

/** A server that `isAlone` gives the seats at once. Otherwise the client takes a ticket to the room's node. */
export function addJoinRoute(
  app: FastifyInstance,
  games: Games,
  identity: Identity,
  { usher, door, rooms, isAlone }: LocalNode,
): void {
  app.post("/api/join", async (http): Promise<JoinResponse> => {
    const request = parseBody(JoinRequest, http.body);
    const game = gameNamed(games, request.game);
    // The token alone proves whose the seats are, so they can be taken up while the database is away.
    if (isAlone && rooms.resumes(request)) return rooms.resume(game, request, http.address);
    const joiner = await joinerOf(identity, await identity.userOf(http), request.names);
    const pass = await usher.passFor(game, request, { ...joiner, address: http.address });
    if (isAlone) return door.redeem(pass.ticket);
    if (isMixedContent(http.headers.origin, pass.node.url))
      throw new Refused(
        502,
        `An https page cannot reach ${pass.node.url}. That server needs an https --node-url.`,
      );
    return pass;
  });
}
