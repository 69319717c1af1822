/** The routes of accounts and records. Each failure is an error with a sentence for the player. */

import type * as z from "zod/mini";
import { call } from "../src/client/api.ts";
import { Me } from "../src/protocol/accounts.ts";
import { Leaderboard, MatchPage, PlayerRecord } from "../src/protocol/records.ts";
import { TimeBoards } from "../src/protocol/times.ts";

function read<T>(
  path: string,
  schema: z.ZodMiniType<T>,
  query: Record<string, string | undefined> = {},
): Promise<T> {
  const url = new URL(path, location.origin);
  for (const [key, value] of Object.entries(query)) if (value) url.searchParams.set(key, value);
  return call(url, schema);
}

export type AccountRoute =
  | "POST /api/guests"
  | "POST /api/accounts"
  | "POST /api/sessions"
  | "DELETE /api/sessions"
  | "PUT /api/me/password"
  | "DELETE /api/me";

export function callAccounts(route: AccountRoute, body?: object): Promise<Me> {
  const [method, path = ""] = route.split(" ");
  const content = body && { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  return call(new URL(path, location.origin), Me, { method, ...content });
}

const playerPath = (name: string): string => `/api/players/${encodeURIComponent(name)}`;

export function fetchPlayer(name: string): Promise<PlayerRecord> {
  return read(playerPath(name), PlayerRecord);
}

export function fetchHistory(name: string, game?: string, after?: string): Promise<MatchPage> {
  return read(`${playerPath(name)}/matches`, MatchPage, { game, after, limit: "10" });
}

export function fetchLatestMatches(game: string): Promise<MatchPage> {
  return read("/api/matches", MatchPage, { game, limit: "6" });
}

export function fetchLeaderboard(game: string, after?: string): Promise<Leaderboard> {
  return read(`/api/leaderboards/${encodeURIComponent(game)}`, Leaderboard, { after, limit: "25" });
}

export async function fetchBoards(game: string): Promise<string[]> {
  return (await read(`/api/times/${encodeURIComponent(game)}`, TimeBoards)).boards;
}
