import type { FastifyInstance } from "fastify";
import type * as z from "zod/mini";
import { JoinRequest } from "../protocol/join.ts";
import { suggest } from "../wire/suggest.ts";
import type { Identity } from "./accounts/identity.ts";
import type { HostedGame } from "./hosted-game.ts";
import { joinerOf } from "./joiner.ts";
import { Refused } from "./refused.ts";
import type { Rooms } from "./rooms.ts";
import { describeWire } from "./wire-description.ts";

export type Games = ReadonlyMap<string, HostedGame>;

export function gameNamed(games: Games, name: string): HostedGame {
  const game = games.get(name);
  if (game) return game;
  throw new Refused(
    404,
    `This server has no game "${name.slice(0, 40)}"; ${suggest(name, [...games.keys()])}`,
  );
}

export function parseBody<T>(schema: z.ZodMiniType<T>, body: unknown): T {
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  throw new Refused(400, parsed.error.issues[0]?.message ?? "The request is malformed.");
}

/** The routes that answer with data rather than files. */
export function addApiRoutes(app: FastifyInstance, games: Games, rooms: Rooms, identity: Identity): void {
  app.get("/api/games", () => [...games.values()].map(({ info }) => info));
  app.get<{ Params: { game: string } }>(
    "/api/games/:game",
    ({ params }) => gameNamed(games, params.game).info,
  );
  app.get<{ Params: { game: string } }>("/api/games/:game/wire", ({ params }) =>
    describeWire(gameNamed(games, params.game).loaded.game),
  );
  app.post("/api/join", async (http) => {
    const request = parseBody(JoinRequest, http.body);
    const game = gameNamed(games, request.game);
    // The token alone proves whose the seats are, so they can be taken up while the database is away.
    if (rooms.resumes(request))
      return rooms.join(game, request, { user: undefined, asSelf: false, names: [] });
    const joiner = await joinerOf(identity, await identity.userOf(http), request.names);
    return rooms.join(game, request, { ...joiner, address: http.address });
  });
}
