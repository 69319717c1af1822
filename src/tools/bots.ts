/** Rooms full of a game's own bots, for load and soak tests. */

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { JoinedRoom } from "../client/joined-room.ts";
import type { InputSource } from "../room/guest.ts";
import type { Chosen } from "../sim/choice-form.ts";
import type { Bot, Game } from "../sim/game.ts";
import { botFor } from "../sim/input-frame.ts";
import { Random } from "../sim/random.ts";
import type { LinkConditions } from "../transport/conditioner.ts";
import type { Fields } from "../wire/field.ts";
import { HeadlessClients } from "./headless-clients.ts";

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
  readonly connection: JoinedRoom;
  readonly room: number;
  readonly joinedAtMs: number;
  /** The last match whose end it has seen. */
  finished: number;
  upgraded: boolean;
}

const LOOK_AT_ROOMS_MS = 50;

function botInput(rules: Game, random: Random): InputSource<Fields, unknown> {
  const bots = new WeakMap<object, Bot<Fields, unknown>>();
  return (_, seat, world) => {
    const player = world.player(seat);
    if (!player) return {};
    // Each match has its own players, and so gets fresh bots.
    let bot = bots.get(player);
    if (!bot) {
      bot = botFor(rules, random);
      bots.set(player, bot);
    }
    return bot(world, player);
  };
}

function report(players: readonly Player[], matchesFinished: number): BotsReport {
  const nowMs = performance.now();
  const perSecond = (total: keyof JoinedRoom["stats"]): number => {
    const rates = players.map(
      ({ connection, joinedAtMs }) => (connection.stats[total] * 1000) / (nowMs - joinedAtMs),
    );
    return Math.round((rates.reduce((sum, rate) => sum + rate, 0) / rates.length) * 10) / 10;
  };
  const gotIn = ({ connection }: Player): boolean => connection.client.guest.room !== undefined;
  const reasons = players.flatMap(
    (player) => player.connection.endReason ?? (gotIn(player) ? [] : "It never got in."),
  );
  return {
    connected: players.filter(gotIn).length,
    dropped: reasons.length,
    dropReasons: [...new Set(reasons)],
    upgraded: players.filter(({ upgraded, connection }) => upgraded || connection.upgraded).length,
    desyncs: players.reduce((sum, { connection }) => sum + connection.stats.desyncs, 0),
    matchesFinished,
    downBytesPerSecond: perSecond("downBytes"),
    upBytesPerSecond: perSecond("upBytes"),
    snapshotsPerSecond: perSecond("snapshots"),
    inputChangesPerSecond: perSecond("inputChanges"),
  };
}

/** Fills rooms with the game's bots, plays match after match, and leaves. The first room predicts. */
export async function runBots(options: BotsOptions): Promise<BotsReport> {
  const { rules, link, conditions, snapshotRate } = options;
  const clients = await HeadlessClients.open(options.url, rules, options.version);
  const random = new Random(options.seed);
  const players: Player[] = [];
  const finished = new Set<string>();

  const watch = setInterval(() => {
    for (const player of players) {
      const { guest } = player.connection.client;
      player.upgraded ||= player.connection.upgraded;
      if (guest.room?.phase !== "finished" || guest.room.match === player.finished) continue;
      player.finished = guest.room.match;
      finished.add(`${player.room}/${guest.room.match}`);
      guest.ask({ type: "rematch" });
    }
  }, LOOK_AT_ROOMS_MS);

  try {
    // Codes are not seeded, or two runs at once would meet in the same rooms.
    const run = randomBytes(4).toString("hex");
    for (let room = 0; room < options.rooms; room++) {
      clients.failed.throwIfAborted();
      const joins: Promise<JoinedRoom>[] = [];
      for (let first = 0; first < options.players; first += options.seats) {
        const length = Math.min(options.seats, options.players - first);
        joins.push(
          clients.join({
            room: `bots-${run}-${room}`,
            options: options.options,
            names: Array.from({ length }, (_, index) => `Bot ${first + index + 1}`),
            picks: options.picks?.slice(first, first + length),
            input: botInput(rules, new Random(random.int(0, 0x7fffffff))),
            predicts: room === 0,
            seed: random.int(0, 0x7fffffff),
            link,
            conditions,
            snapshotRate,
          }),
        );
      }
      for (const connection of await Promise.all(joins)) {
        players.push({ connection, room, joinedAtMs: performance.now(), finished: 0, upgraded: false });
      }
    }
    await sleep(options.seconds * 1000, undefined, { signal: clients.failed }).catch(() => {
      throw clients.failed.reason;
    });
    return report(players, finished.size);
  } finally {
    clearInterval(watch);
    clients.close();
  }
}
