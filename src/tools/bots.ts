/** Real clients without a screen, for load and soak tests. */

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { fetchGameInfo, remoteAssets } from "../client/api.ts";
import { RoomClient } from "../client/room-client.ts";
import type { Chosen } from "../sim/choice-form.ts";
import { type Bot, type Game, type LoadedGame, loadGame } from "../sim/game.ts";
import { botFor } from "../sim/input-frame.ts";
import { Random } from "../sim/random.ts";
import type { LinkConditions } from "../transport/conditioner.ts";
import type { Fields } from "../wire/field.ts";
import { nodeRtc, nodeUdp } from "./dialers.ts";

export interface BotsOptions {
  readonly url: string;
  readonly rules: Game;
  readonly version: string;
  readonly rooms: number;
  /** In each room. */
  readonly players: number;
  /** Players who share one connection. */
  readonly seats: number;
  readonly seconds: number;
  readonly link: "ws" | "rtc" | "udp";
  readonly conditions: LinkConditions;
  readonly snapshotRate: number | undefined;
  readonly seed: number;
  /** The game's options, and the picks of each of a room's players. */
  readonly options?: Chosen;
  readonly picks?: readonly Chosen[];
}

/** The rates are means over the clients, in payload bytes with our own headers. */
export interface BotsReport {
  /** Clients that got into their room. */
  readonly connected: number;
  /** Clients that never got in, or whose session ended before the run did. */
  readonly dropped: number;
  readonly dropReasons: readonly string[];
  /** Clients that moved from WebSocket to a datagram link. */
  readonly upgraded: number;
  readonly desyncs: number;
  readonly matchesFinished: number;
  readonly downBytesPerSecond: number;
  readonly upBytesPerSecond: number;
  readonly snapshotsPerSecond: number;
  readonly inputChangesPerSecond: number;
}

interface Player {
  readonly client: RoomClient;
  readonly room: number;
  readonly joinedAtMs: number;
  /** The last match whose end it has seen. */
  finished: number;
  upgraded: boolean;
}

const BEAT_MS = 4;

async function joinBot(
  options: BotsOptions,
  loaded: LoadedGame,
  random: Random,
  join: { room: string; names: string[]; picks?: Chosen[]; predicts: boolean },
): Promise<RoomClient> {
  const own = new Random(random.int(0, 0x7fffffff));
  const bots = new WeakMap<object, Bot<Fields, unknown>>();
  return RoomClient.join({
    server: options.url,
    loaded,
    join: { ...join, version: options.version, options: options.options, snapshotRate: options.snapshotRate },
    conditions: options.conditions,
    dialer: { ws: undefined, rtc: nodeRtc, udp: nodeUdp }[options.link],
    random: () => own.int(0, 0xffffffff),
    openSocket: (url) => new WebSocket(url),
    input(_, seat, world) {
      const player = world.player(seat);
      if (!player) return {};
      // Each match has its own players, and so gets fresh bots.
      const bot = bots.get(player) ?? botFor(loaded.game, own);
      bots.set(player, bot);
      return bot(world, player);
    },
  });
}

function report(players: readonly Player[], matchesFinished: number): BotsReport {
  const nowMs = performance.now();
  const guests = players.map(({ client }) => client.guest);
  const perSecond = (total: (guest: RoomClient["guest"]) => number): number => {
    const rates = players.map(
      ({ client, joinedAtMs }) => (total(client.guest) * 1000) / (nowMs - joinedAtMs),
    );
    return Math.round((rates.reduce((sum, rate) => sum + rate, 0) / rates.length) * 10) / 10;
  };
  const reasons = guests.flatMap(
    ({ session, room }) => session.ending?.reason ?? (room ? [] : "It never got in."),
  );
  return {
    connected: guests.filter(({ room }) => room).length,
    dropped: reasons.length,
    dropReasons: [...new Set(reasons)],
    upgraded: players.filter(({ upgraded }) => upgraded).length,
    desyncs: guests.reduce((sum, { counts }) => sum + counts.desyncs, 0),
    matchesFinished,
    downBytesPerSecond: perSecond(({ session }) => session.traffic.receivedBytes),
    upBytesPerSecond: perSecond(({ session }) => session.traffic.sentBytes),
    snapshotsPerSecond: perSecond(({ counts }) => counts.snapshots),
    inputChangesPerSecond: perSecond(({ counts }) => counts.inputChanges),
  };
}

/** Fills rooms with the game's bots, plays match after match, and leaves. The first room predicts. */
export async function runBots(options: BotsOptions): Promise<BotsReport> {
  const { url, rules } = options;
  const info = await fetchGameInfo(url, rules.name);
  if (info.version !== options.version) {
    throw new Error(`The server at ${url} runs another version of ${rules.name} than this one.`);
  }
  const loaded = await loadGame(rules, remoteAssets(url, info));
  const random = new Random(options.seed);
  const players: Player[] = [];
  const finished = new Set<string>();
  const failure = new AbortController();

  const beat = setInterval(() => {
    try {
      for (const player of players) {
        player.client.update();
        const { room, session } = player.client.guest;
        player.upgraded ||= session.active?.link.reliable === false;
        if (room?.phase !== "finished" || room.match === player.finished) continue;
        player.finished = room.match;
        finished.add(`${player.room}/${room.match}`);
        player.client.guest.ask({ type: "rematch" });
      }
    } catch (error) {
      failure.abort(error);
    }
  }, BEAT_MS);

  try {
    // Codes are not seeded, or two runs at once would meet in the same rooms.
    const run = randomBytes(4).toString("hex");
    for (let room = 0; room < options.rooms; room++) {
      const joins: Promise<RoomClient>[] = [];
      for (let first = 0; first < options.players; first += options.seats) {
        const length = Math.min(options.seats, options.players - first);
        const names = Array.from({ length }, (_, index) => `Bot ${first + index + 1}`);
        const picks = options.picks?.slice(first, first + length);
        joins.push(
          joinBot(options, loaded, random, {
            room: `bots-${run}-${room}`,
            names,
            picks,
            predicts: room === 0,
          }),
        );
      }
      for (const client of await Promise.all(joins)) {
        players.push({ client, room, joinedAtMs: performance.now(), finished: 0, upgraded: false });
      }
    }
    await sleep(options.seconds * 1000, undefined, { signal: failure.signal }).catch(() => {
      throw failure.signal.reason;
    });
    return report(players, finished.size);
  } finally {
    clearInterval(beat);
    for (const { client } of players) client.leave();
  }
}
