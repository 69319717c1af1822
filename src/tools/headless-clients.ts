/** Real clients without a screen, on real links and the real clock. */
import { WebSocket } from "ws";
import { fetchGameInfo, remoteAssets } from "../client/api.ts";
import { RoomClient } from "../client/room-client.ts";
import type { InputSource } from "../room/guest.ts";
import type { Chosen } from "../sim/choice-form.ts";
import { type Game, type LoadedGame, loadGame } from "../sim/game.ts";
import { Random } from "../sim/random.ts";
import type { WorldView } from "../sim/world-view.ts";
import type { LinkConditions } from "../transport/conditioner.ts";
import type { Fields } from "../wire/field.ts";
import { nodeRtc, nodeUdp } from "./dialers.ts";

export interface HeadlessJoin<I extends Fields, Content> {
  /** A room that does not exist is opened, with `options`. */
  readonly room: string;
  readonly options?: Chosen;
  /** One for each player on this connection. */
  readonly names: readonly string[];
  readonly picks?: readonly Chosen[];
  /** What each of them holds. It is asked at most once a tick. By default they hold nothing. */
  readonly input?: InputSource<I, Content>;
  /** The default is `ws`. The others start on WebSocket and move over, as a page does. */
  readonly link?: "ws" | "rtc" | "udp";
  /** A worse network to imitate on top of the real one. */
  readonly conditions?: LinkConditions;
  /** Snapshots a second, if not the game's own rate. */
  readonly snapshotRate?: number;
  /** False saves the work of running the rules. */
  readonly predicts?: boolean;
  /** Seeds the imitated network. */
  readonly seed?: number;
}

/** One connection to a room. */
export class HeadlessClient<I extends Fields = Fields, Content = unknown> {
  /** @internal */
  readonly client: RoomClient<I, Content>;

  /** @internal */
  constructor(client: RoomClient<I, Content>) {
    this.client = client;
  }

  get seats(): readonly number[] {
    return this.client.guest.room?.yours ?? [];
  }

  /** Its prediction, or else the newest snapshot. There is none until a match has begun. */
  get world(): WorldView<I, Content> | undefined {
    const { match } = this.client.guest;
    return match?.started ? match.world : undefined;
  }

  /** Whether it plays over datagrams now. */
  get upgraded(): boolean {
    return this.client.guest.session.active?.link.reliable === false;
  }

  /** Why it is no longer in the room, if it is not. */
  get endReason(): string | undefined {
    return this.client.guest.session.ending?.reason;
  }

  /** Totals so far. Bytes are payload, with the engine's own headers. */
  get stats(): Readonly<Record<"downBytes" | "upBytes" | "snapshots" | "desyncs" | "inputChanges", number>> {
    const { session, counts } = this.client.guest;
    return { downBytes: session.traffic.receivedBytes, upBytes: session.traffic.sentBytes, ...counts };
  }
}

const BEAT_MS = 4;
/** A client that neither predicts nor imitates a network needs only to be woken once a tick. */
const BEATS_PER_TICK = 4;

/** Any number of clients of one game on one server, driven by one timer until `close`. */
export class HeadlessClients<I extends Fields = Fields, Content = unknown> {
  private readonly url: string;
  private readonly version: string;
  private readonly loaded: LoadedGame<I, Content>;
  private readonly everyBeat: RoomClient<I, Content>[] = [];
  private readonly everyTick: RoomClient<I, Content>[] = [];
  private readonly failure = new AbortController();
  private readonly timer = setInterval(() => this.beat(), BEAT_MS);
  private tickDueMs = 0;

  private constructor(url: string, version: string, loaded: LoadedGame<I, Content>) {
    this.url = url;
    this.version = version;
    this.loaded = loaded;
  }

  /** Loads the game's content from the server at `url`. Given a `version`, it refuses a server that has another. */
  static async open<I extends Fields, Content>(
    url: string,
    rules: Game<I, Content>,
    version?: string,
  ): Promise<HeadlessClients<I, Content>> {
    const info = await fetchGameInfo(url, rules.name);
    if (info.version !== (version ?? info.version))
      throw new Error(`The server at ${url} runs another version of ${rules.name} than this one.`);
    return new HeadlessClients(url, info.version, await loadGame(rules, remoteAssets(url, info)));
  }

  /** Aborts with what the rules or an `input` threw. Every client has then left. */
  get failed(): AbortSignal {
    return this.failure.signal;
  }

  /** Resolves once the server has given the seats. The first snapshot takes a few round trips more. */
  async join(settings: HeadlessJoin<I, Content>): Promise<HeadlessClient<I, Content>> {
    const { input = () => ({}), link = "ws", conditions = {}, seed = 1, names, picks, ...join } = settings;
    const random = new Random(seed);
    const client = await RoomClient.join({
      server: this.url,
      loaded: this.loaded,
      join: { ...join, names: [...names], picks: picks && [...picks], version: this.version },
      conditions,
      dialer: { ws: undefined, rtc: nodeRtc, udp: nodeUdp }[link],
      random: () => random.int(0, 0xffffffff),
      openSocket: (url) => new WebSocket(url),
      input,
    });
    const predicts = join.predicts !== false && this.loaded.game.sync.predict !== "none";
    (predicts || Object.values(conditions).some(Boolean) ? this.everyBeat : this.everyTick).push(client);
    return new HeadlessClient(client);
  }

  /** Gives up every seat. */
  close(): void {
    clearInterval(this.timer);
    for (const client of [...this.everyBeat.splice(0), ...this.everyTick.splice(0)]) client.leave();
  }

  private beat(): void {
    try {
      for (const client of this.everyBeat) client.update();
      const nowMs = performance.now();
      if (nowMs < this.tickDueMs) return;
      this.tickDueMs = Math.max(this.tickDueMs + BEAT_MS * BEATS_PER_TICK, nowMs);
      for (const client of this.everyTick) client.update();
    } catch (error) {
      this.close();
      this.failure.abort(error);
    }
  }
}
