import type { Logger } from "pino";
import type { Games } from "../api-routes.ts";
import { MemoryPresence } from "../lobby/memory-presence.ts";
import type { Presence } from "../lobby/presence.ts";
import type { Rooms } from "../rooms.ts";
import type { Store } from "../store/store.ts";
import { absenceCheck } from "./absence.ts";
import { Cluster } from "./cluster.ts";
import { Door } from "./door.ts";
import { DEFAULT_DRAIN_SECONDS, drainRooms } from "./drain.ts";
import { answerNewcomers, checkFit } from "./fit.ts";
import type { Hub } from "./hub.ts";
import { MemoryHub } from "./memory-hub.ts";
import { parseNodeUrl } from "./node-url.ts";
import { Usher } from "./usher.ts";
import { vitalsOf } from "./vitals.ts";
import { Wings } from "./wings.ts";

export interface ClusterOptions {
  /** A `redis://` or `rediss://` URL. Servers that have the same one, and the same database, work as one. */
  readonly redis?: string;
  /** With `redis`: where players reach this server and no other. The default is the address that it listens on. */
  readonly nodeUrl?: string;
  /** With `redis`: the most servers among which the zones of one room are divided. The default is 1. */
  readonly zoneNodes?: number;
  /** How long `drain` lets matches go on. The default is 300. */
  readonly drainSeconds?: number;
}

/** What nodes have in common. */
export interface Shared {
  readonly hub: Hub;
  readonly presence: Presence;
  /** Whether no other node can have it. */
  readonly isAlone: boolean;
  close(): void;
}

export async function openShared({ redis, nodeUrl }: ClusterOptions, log: Logger): Promise<Shared> {
  if (redis === undefined && nodeUrl !== undefined)
    throw new Error("--node-url is only for a server with --redis.");
  if (nodeUrl !== undefined) parseNodeUrl(nodeUrl);
  if (redis === undefined)
    return { hub: new MemoryHub(), presence: new MemoryPresence(), isAlone: true, close() {} };
  const [{ RedisLine }, { RedisHub }, { RedisPresence }] = await Promise.all([
    import("./redis-line.ts"),
    import("./redis-hub.ts"),
    import("../lobby/redis-presence.ts"),
  ]);
  const line = await RedisLine.open(redis, log);
  return {
    hub: new RedisHub(line),
    presence: new RedisPresence(line),
    isAlone: false,
    close: () => line.close(),
  };
}

/** This process as one node among others, from when it enters to when it leaves. */
export class LocalNode {
  readonly cluster: Cluster;
  readonly door: Door;
  readonly usher: Usher;
  readonly rooms: Rooms;
  readonly isAlone: boolean;
  private readonly games: Games;
  private readonly log: Logger;
  private isChecked = false;

  constructor(
    { hub, isAlone }: Pick<Shared, "hub" | "isAlone">,
    rooms: Rooms,
    games: Games,
    log: Logger,
    zoneNodes = 1,
  ) {
    const vitals = vitalsOf(rooms);
    this.rooms = rooms;
    this.isAlone = isAlone;
    this.games = games;
    this.log = log;
    this.cluster = new Cluster(hub, log, () => (this.isChecked ? vitals() : { ...vitals(), state: "full" }));
    this.door = new Door(this.cluster, rooms, games);
    this.usher = new Usher(this.cluster, rooms);
    new Wings(this.cluster, this.usher, rooms, games, zoneNodes);
    if (!isAlone) rooms.beforeTick = absenceCheck(this.cluster, rooms);
    this.cluster.on("return", (lost) => this.giveWay(lost));
  }

  /** It throws if it cannot work with the nodes that are there. Until it knows, they send it no rooms. */
  async enter(url: string, { failedSignIns: marks }: Pick<Store, "failedSignIns">): Promise<void> {
    const { cluster, games } = this;
    answerNewcomers(cluster, games, marks);
    await cluster.enter(url);
    await checkFit(cluster, games, marks);
    this.isChecked = true;
    await cluster.announce();
  }

  async drain(seconds = DEFAULT_DRAIN_SECONDS): Promise<void> {
    this.log.info({ rooms: this.rooms.count, seconds }, "draining");
    const drained = drainRooms(this.rooms, seconds * 1000);
    void this.cluster.announce();
    await drained;
  }

  leave(): Promise<void> {
    this.door.close();
    return this.cluster.leave();
  }

  /** While this node was taken for dead, another opened rooms of these codes. Ours only finish their matches. */
  private giveWay(lost: readonly string[]): void {
    for (const room of this.rooms.all()) {
      if (!lost.includes(room.key)) continue;
      room.log.warn("another node has opened this room, so it closes after its match");
      room.retire(Number.POSITIVE_INFINITY);
    }
  }
}
