import type { FastifyInstance } from "fastify";
import type * as z from "zod/mini";
import { describeWire } from "../room/wire-description.ts";
import { suggest } from "../wire/suggest.ts";
import type { HostedGame } from "./hosted-game.ts";
import { Refused } from "./refused.ts";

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
export function addApiRoutes(app: FastifyInstance, games: Games): void {
  app.get("/api/games", () => [...games.values()].map(({ info }) => info));
  app.get<{ Params: { game: string } }>(
    "/api/games/:game",
    ({ params }) => gameNamed(games, params.game).info,
  );
  app.get<{ Params: { game: string } }>("/api/games/:game/wire", ({ params }) =>
    describeWire(gameNamed(games, params.game).loaded.game),
  );
}
