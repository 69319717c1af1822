/** Real clients without a screen, on real links and the real clock. */
import { WebSocket } from "ws";
import { JoinedRoom, type JoinOptions } from "../client/joined-room.ts";
import { joinRequestOf, loadRemoteGame, type RemoteGame } from "../client/remote-game.ts";
import { RoomClient } from "../client/room-client.ts";
import type { Game } from "../sim/game.ts";
import { Random } from "../sim/random.ts";
import type { Fields } from "../wire/field.ts";
import { nodeRtc, nodeUdp } from "./dialers.ts";

/** How a client in Node joins. */
export interface HeadlessJoinOptions<I extends Fields, Content> extends JoinOptions<I, Content> {
  /** The default is `ws`. The others start on WebSocket and move over, as a page does. */
  readonly link?: "ws" | "rtc" | "udp";
  /** False saves the work of running the rules. */
  readonly predicts?: boolean;
  /** Seeds the imitated network. */
  readonly seed?: number;
}

const BEAT_MS = 4;
/** A client that neither predicts nor imitates a network needs only to be woken once a tick. */
const BEATS_PER_TICK = 4;

/** Any number of clients of one game on one server, driven by one timer until `close`. */
export class HeadlessClients<I extends Fields = Fields, Content = unknown> {
  private readonly url: string;
  private readonly game: RemoteGame<I, Content>;
  private readonly everyBeat: RoomClient<I, Content>[] = [];
  private readonly everyTick: RoomClient<I, Content>[] = [];
  private readonly failure = new AbortController();
  private readonly timer = setInterval(() => this.beat(), BEAT_MS);
  private tickDueMs = 0;

  private constructor(url: string, game: RemoteGame<I, Content>) {
    this.url = url;
    this.game = game;
  }

  /** Loads the game's content from the server at `url`. Given `openGame`'s `version`, it refuses another build. */
  static async open<I extends Fields, Content>(
    url: string,
    rules: Game<I, Content>,
    version?: string,
  ): Promise<HeadlessClients<I, Content>> {
    return new HeadlessClients(url, await loadRemoteGame(url, rules, version));
  }

  /** Aborts with what the rules or an `input` threw. Every client has then left. */
  get failed(): AbortSignal {
    return this.failure.signal;
  }

  /** Resolves once the server has given the seats. The first snapshot takes a few round trips more. */
  async join(options: HeadlessJoinOptions<I, Content>): Promise<JoinedRoom<I, Content>> {
    const { input = () => ({}), link = "ws", conditions = {}, seed = 1, predicts = true } = options;
    const { loaded, assets, version } = this.game;
    const random = new Random(seed);
    const client = await RoomClient.join({
      server: this.url,
      loaded,
      join: { ...joinRequestOf(options, version), predicts },
      conditions,
      dialer: { ws: undefined, rtc: nodeRtc, udp: nodeUdp }[link],
      random: () => random.int(0, 0xffffffff),
      openSocket: (url) => new WebSocket(url),
      input,
    });
    const runsRules = predicts && loaded.game.sync.predict !== "none";
    (runsRules || Object.values(conditions).some(Boolean) ? this.everyBeat : this.everyTick).push(client);
    return new JoinedRoom(client, assets);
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
