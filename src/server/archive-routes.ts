import type { FastifyInstance } from "fastify";
import * as z from "zod/mini";
import type { User } from "../protocol/accounts.ts";
import { UserName } from "../protocol/names.ts";
import {
  type Leaderboard,
  LONGEST_PAGE,
  type MatchPage,
  type MatchRecord,
  type PlayerRecord,
} from "../protocol/records.ts";
import { Company, type TimeBoards, type TimeTable } from "../protocol/times.ts";
import { isBoard } from "../sim/result.ts";
import { REPLAY_EXTENSION } from "../sync/replay/recorder.ts";
import type { Identity } from "./accounts/identity.ts";
import { type Games, gameNamed, parseBody } from "./api-routes.ts";
import type { Archive } from "./archive.ts";
import { Refused } from "./refused.ts";
import { MATCH_CURSOR } from "./store/matches.ts";
import type { Store } from "./store/store.ts";
import type { StoredUser } from "./store/users.ts";

const DEFAULT_PAGE = 20;

const limitError = `limit must be a whole number from 1 to ${LONGEST_PAGE}.`;
const limit = z._default(
  z.pipe(
    z.coerce.number({ error: limitError }),
    z.int({ error: limitError }).check(z.minimum(1, limitError), z.maximum(LONGEST_PAGE, limitError)),
  ),
  DEFAULT_PAGE,
);
const matching = (form: RegExp, error: string): z.ZodMiniOptional<z.ZodMiniString<string>> =>
  z.optional(z.string({ error }).check(z.regex(form, error)));
const afterError = "after must be the next of an earlier page.";

const MatchQuery = z.object({
  limit,
  after: matching(MATCH_CURSOR, afterError),
  game: matching(/^[\w-]+$/, "game must be the name of a game."),
  users: matching(/^none$/, "users can only be none."),
});
const LeaderQuery = z.object({ limit, after: matching(/^\d{1,9}$/, afterError) });
const boardError = "board must be the name of a board.";
const TimeQuery = z.extend(LeaderQuery, {
  board: z.string({ error: boardError }).check(z.refine(isBoard, boardError)),
});

/** The routes that read results, ratings, best times and replays. */
export function addArchiveRoutes(
  app: FastifyInstance,
  games: Games,
  { store, archive, identity }: { store: Store; archive: Archive; identity: Identity },
): void {
  async function playerNamed(name: string): Promise<StoredUser> {
    const parsed = UserName.safeParse(name);
    const found = parsed.success && (await store.users.named(parsed.data));
    if (!found) throw new Refused(404, "There is no player of that name.");
    return found;
  }

  async function matchWithId(id: string): Promise<MatchRecord> {
    const match = /^[0-9a-z]+$/.test(id) && (await store.matches.byId(id));
    if (!match) throw new Refused(404, "There is no such match.");
    return match;
  }

  async function placeOf(user: User | undefined, game: string): Promise<Leaderboard["you"]> {
    const standing = user && (await store.standings.of(user.id)).find((each) => each.game === game);
    return user && standing?.rank ? { ...standing, user, rank: standing.rank } : undefined;
  }

  app.register(async (records) => {
    records.addHook("onRequest", async (_, reply) => {
      reply.header("cache-control", "no-store");
      // Whoever has just seen a match end finds it here.
      await archive.settled();
    });

    records.get<{ Params: { name: string } }>(
      "/api/players/:name",
      async (request): Promise<PlayerRecord> => {
        const { user, createdAtMs } = await playerNamed(request.params.name);
        const bestTimes = await store.bestTimes.of(user.id, (await identity.userOf(request))?.id);
        return { user, sinceMs: createdAtMs, standings: await store.standings.of(user.id), bestTimes };
      },
    );
    records.get<{ Params: { name: string } }>(
      "/api/players/:name/matches",
      async (request): Promise<MatchPage> => {
        const query = parseBody(MatchQuery, request.query);
        const { user } = await playerNamed(request.params.name);
        return store.matches.history(user.id, query, (await identity.userOf(request))?.id);
      },
    );
    records.get("/api/matches", (request): Promise<MatchPage> => {
      const query = parseBody(MatchQuery, request.query);
      return store.matches.recent(query, query.users !== "none");
    });
    records.get<{ Params: { id: string } }>("/api/matches/:id", ({ params }) => matchWithId(params.id));
    records.get<{ Params: { id: string } }>("/api/matches/:id/replay", async ({ params }, reply) => {
      const { id, game } = await matchWithId(params.id);
      const replay = await store.replays.read(id);
      if (!replay) throw new Refused(410, "The replay of this match is no longer kept.");
      reply
        .type("application/octet-stream")
        .header("content-disposition", `attachment; filename="${game}-${id}${REPLAY_EXTENSION}"`);
      return Buffer.from(replay.buffer, replay.byteOffset, replay.length);
    });
    records.get<{ Params: { game: string } }>(
      "/api/leaderboards/:game",
      async (request): Promise<Leaderboard> => {
        const { limit, after = 0 } = parseBody(LeaderQuery, request.query);
        const game = gameNamed(games, request.params.game).info.name;
        const board = await store.standings.leaderboard(game, Number(after), limit);
        return { ...board, you: await placeOf(await identity.userOf(request), game) };
      },
    );
    records.get<{ Params: { game: string } }>("/api/times/:game", async ({ params }): Promise<TimeBoards> => {
      return { boards: await store.bestTimes.boards(gameNamed(games, params.game).info.name) };
    });
    for (const company of Company.options) {
      records.get<{ Params: { game: string } }>(
        `/api/times/:game/${company}`,
        async (request): Promise<TimeTable> => {
          const game = gameNamed(games, request.params.game).info.name;
          const { board, limit, after = 0 } = parseBody(TimeQuery, request.query);
          const viewer = await identity.userOf(request);
          return store.bestTimes.table({ game, board, company }, Number(after), limit, viewer?.id);
        },
      );
    }
  });
}
