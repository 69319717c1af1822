/** A server's HTTP routes, as a client calls them. Each failure is an error with a sentence for the player. */

import * as z from "zod/mini";
import { listedAssets } from "../assets/assets.ts";
import { Me, type User } from "../protocol/accounts.ts";
import {
  GameInfo,
  type JoinRequest,
  JoinResponse,
  NodeNews,
  Refusal,
  type RoomNode,
  Seats,
} from "../protocol/join.ts";
import { Nearby, RtcAnswer, UdpTicket } from "../protocol/links.ts";
import { type Company, TimeTable } from "../protocol/times.ts";
import type { Assets } from "../sim/game.ts";

const ANSWER_WITHIN_MS = 15_000;
const NODE_NEWS_WITHIN_MS = 2000;
const MOST_TICKETS = 3;

/** The server answered, and said no. */
export class Declined extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** A server's address may have a path, under which all of its routes are. */
export function routeOn(server: string, route: string): URL {
  const base = new URL(server);
  if (!base.pathname.endsWith("/")) base.pathname += "/";
  return new URL(route, base);
}

function outOfReach(url: URL, cause: unknown): Error {
  // Only Node tells why. A browser has had its say on the certificate before the page loaded.
  const why = cause instanceof Error && cause.cause instanceof Error ? cause.cause.message : "";
  if (why.includes("certificate"))
    return new Error(
      `The certificate of ${url.host} is not trusted: ${why}. If it is your own, name its file in NODE_EXTRA_CA_CERTS.`,
      { cause },
    );
  // Nor does a browser tell a server that is down from one that does not allow this page.
  const origin = globalThis.location?.origin ?? url.origin;
  const isOwnGame = origin !== url.origin && url.pathname.includes("/api/games");
  const check = isOwnGame ? `, with --allow-origin ${origin}` : " and that you are online";
  return new Error(`The server at ${url.host} is out of reach. Check that it is running${check}.`, { cause });
}

async function request(url: URL, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(url, init).catch((cause: unknown) => {
    throw outOfReach(url, cause);
  });
  if (response.ok) return response;
  const refusal = Refusal.safeParse(await response.json().catch(() => undefined));
  throw new Declined(
    response.status,
    refusal.data?.error ?? `The server at ${url.host} answered with status ${response.status}.`,
  );
}

export async function call<T>(url: URL, schema: z.ZodMiniType<T>, init: RequestInit = {}): Promise<T> {
  const response = await request(url, { signal: AbortSignal.timeout(ANSWER_WITHIN_MS), ...init });
  const answer = schema.safeParse(await response.json().catch(() => undefined));
  if (answer.success) return answer.data;
  throw new Error(`${url.host} did not answer as a Trifulca server would.`);
}

export function fetchGames(server: string): Promise<GameInfo[]> {
  return call(routeOn(server, "api/games"), z.array(GameInfo));
}

export function fetchGameInfo(server: string, game: string): Promise<GameInfo> {
  return call(routeOn(server, `api/games/${encodeURIComponent(game)}`), GameInfo);
}

export async function fetchReplay(server: string, matchId: string): Promise<Uint8Array<ArrayBuffer>> {
  const url = routeOn(server, `api/matches/${encodeURIComponent(matchId)}/replay`);
  const bytes = await (await request(url)).arrayBuffer().catch((cause: unknown) => {
    throw outOfReach(url, cause);
  });
  return new Uint8Array(bytes);
}

export function fetchTimes(
  server: string,
  game: string,
  board: string,
  company: Company,
  limit: number,
  after = "0",
): Promise<TimeTable> {
  const query = new URLSearchParams({ board, limit: String(limit), after });
  return call(routeOn(server, `api/times/${encodeURIComponent(game)}/${company}?${query}`), TimeTable);
}

export function fetchNearby(server: string): Promise<Nearby> {
  return call(routeOn(server, "api/nearby"), Nearby);
}

function post<T>(url: URL, body: unknown, schema: z.ZodMiniType<T>): Promise<T> {
  return call(url, schema, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
}

/** Who the browser's session cookie stands for. */
export async function fetchUser(server: string): Promise<User | undefined> {
  return (await call(routeOn(server, "api/me"), Me)).user ?? undefined;
}

export async function becomeGuest(server: string, name: string): Promise<User | undefined> {
  return (await post(routeOn(server, "api/guests"), { name }, Me)).user ?? undefined;
}

/** Where there are several servers, `node` is the one that holds the seats. `former` gave the token in `join.resume`. */
export async function requestSeats(
  server: string,
  join: JoinRequest,
  former?: RoomNode,
): Promise<Seats & { readonly node?: RoomNode }> {
  if (former && join.resume) {
    const seats = await post(routeOn(former.url, "api/resume"), join, Seats).catch(() => undefined);
    if (seats) return { ...seats, node: former };
  }
  for (let tickets = 1; ; tickets++) {
    const answer = await post(routeOn(server, "api/join"), join, JoinResponse);
    if ("token" in answer) return answer;
    const { ticket, node } = answer;
    try {
      return { ...(await post(routeOn(node.url, "api/seats"), { ticket }, Seats)), node };
    } catch (error) {
      // The ticket grew too old, or its node has filled up or begun to drain and the next will be for another.
      const mayRetry = error instanceof Declined && [410, 503].includes(error.status);
      if (!mayRetry || tickets === MOST_TICKETS) throw error;
    }
  }
}

export function fetchNodeNews(server: string, nodeId: string): Promise<NodeNews> {
  const signal = AbortSignal.timeout(NODE_NEWS_WITHIN_MS);
  return call(routeOn(server, `api/nodes/${encodeURIComponent(nodeId)}`), NodeNews, { signal });
}

/** Sends a WebRTC offer, and resolves to the answer. */
export async function exchangeOffer(server: string, token: string, sdp: string): Promise<string> {
  return (await post(routeOn(server, "api/rtc"), { token, sdp }, RtcAnswer)).sdp;
}

export function requestUdpTicket(server: string, token: string): Promise<UdpTicket> {
  return post(routeOn(server, "api/udp"), { token }, UdpTicket);
}

/** Bytes of content, counting only the files that have been asked for so far. */
export interface Progress {
  readonly receivedBytes: number;
  readonly requestedBytes: number;
}

async function readBody(
  { body }: Response,
  onBytes: (count: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onBytes(chunk.length);
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer());
}

/** A game's content, each file fetched when it is asked for. A browser keeps each for as long as its hash stays the same. */
export function remoteAssets(
  server: string,
  { name, content, contentBytes, contentHashes }: GameInfo,
  onProgress?: (progress: Progress) => void,
): Assets {
  const progress = { receivedBytes: 0, requestedBytes: 0 };
  const count = (key: keyof Progress, bytes: number): void => {
    progress[key] += bytes;
    onProgress?.(progress);
  };
  return listedAssets(content, async (path) => {
    const url = routeOn(server, `games/${name}/content/${path.split("/").map(encodeURIComponent).join("/")}`);
    url.searchParams.set("hash", contentHashes[content.indexOf(path)] ?? "");
    count("requestedBytes", contentBytes[content.indexOf(path)] ?? 0);
    return readBody(await request(url), (bytes) => count("receivedBytes", bytes)).catch((cause: unknown) => {
      throw outOfReach(url, cause);
    });
  });
}
