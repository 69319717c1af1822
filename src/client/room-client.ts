import type { JoinRequest, RoomNode } from "../protocol/join.ts";
import type { Move } from "../protocol/room-messages.ts";
import { Guest, type InputSource } from "../room/guest.ts";
import type { LoadedGame } from "../sim/game.ts";
import type { LinkConditions } from "../transport/conditioner.ts";
import type { Link } from "../transport/link.ts";
import type { Fields } from "../wire/field.ts";
import { requestSeats } from "./api.ts";
import { ConditionedLink } from "./conditioned-link.ts";
import { DatagramLink, type Dialer } from "./datagram-link.ts";
import { NodeWatch } from "./node-watch.ts";
import type { FromWorker, OfflineStart } from "./offline-messages.ts";
import { PausableClock } from "./pausable-clock.ts";
import { randomWord } from "./random-word.ts";
import { type Socket, SocketLink } from "./socket-link.ts";

interface ClientOptions<I extends Fields, Content> {
  readonly loaded: LoadedGame<I, Content>;
  readonly input: InputSource<I, Content>;
  /** A worse network to imitate on top of the real one. It may be changed in place at any time. */
  readonly conditions?: LinkConditions;
}

export interface OnlineOptions<I extends Fields, Content> extends ClientOptions<I, Content> {
  /** The server's address, such as `http://localhost:4700`. */
  readonly server: string;
  readonly join: Omit<JoinRequest, "game">;
  /** The `node` of the client whose token is in `join.resume`. */
  readonly formerNode?: RoomNode;
  /** The datagram link to move to. Without one, play stays on WebSocket. */
  readonly dialer?: Dialer;
  readonly random?: () => number;
  readonly openSocket?: (url: string) => Socket;
}

const CANNOT_START = { cause: "closed", reason: "The game could not be started in this browser." } as const;

interface Pumped {
  pump(nowMs: number): void;
}

/** A client's tie to one host. */
interface Stay<I extends Fields, Content> {
  readonly guest: Guest<I, Content>;
  readonly links: readonly Pumped[];
  readonly token?: string;
  readonly node?: RoomNode;
}
type Connect<I extends Fields, Content> = (seats: { token: string; node?: RoomNode }) => Stay<I, Content>;

/** A move that takes longer than this shows as a connection that is being made. */
const MOVE_MS = 2000;

/** A guest on real links and the real clock. Pages and bots both play through it. */
export class RoomClient<I extends Fields = Fields, Content = unknown> {
  /** Hears that the players have crossed to another node, so that `guest`, `token` and `node` are new. */
  onMove: (() => void) | undefined;
  private stay: Stay<I, Content>;
  private connect: Connect<I, Content> | undefined;
  private movedAtMs = Number.NEGATIVE_INFINITY;
  private offline:
    | { readonly worker: Worker; readonly clock: PausableClock; isReleased: boolean }
    | undefined;

  private constructor(stay: Stay<I, Content>) {
    this.stay = stay;
  }

  /** Asks a server for seats. From then on, call `update` at least once a tick. */
  static async join<I extends Fields, Content>(
    options: OnlineOptions<I, Content>,
  ): Promise<RoomClient<I, Content>> {
    const { server, loaded, join, input, dialer, conditions = {}, random = randomWord } = options;
    const { openSocket = (url: string): Socket => new WebSocket(url) } = options;
    const seats = await requestSeats(server, { ...join, game: loaded.game.name }, options.formerNode);
    const settings = {
      random,
      input,
      predicts: join.predicts,
      snapshotRate: join.snapshotRate,
      capBytesPerSecond: seats.upBytesPerSecond,
    };
    const connect: Connect<I, Content> = ({ token, node }) => {
      const guest = new Guest(loaded, settings, performance.now());
      const shared = { server: node?.url ?? server, token, conditions, random };
      const links: Pumped[] = [new SocketLink(guest.session, { ...shared, nodeId: node?.id, openSocket })];
      if (dialer) links.push(new DatagramLink(guest.session, { ...shared, dialer }));
      if (node) links.push(new NodeWatch(guest.session, node, server));
      return { guest, links, token, node };
    };
    const client = new RoomClient(connect(seats));
    client.connect = connect;
    return client;
  }

  /** Plays against a host in a worker that runs `hostOffline`. */
  static async offline<I extends Fields, Content>(
    { loaded, input, conditions = {} }: ClientOptions<I, Content>,
    worker: Worker,
    start: OfflineStart,
  ): Promise<RoomClient<I, Content>> {
    worker.postMessage(start);
    // A slow machine may take longer to load the game than a connection would wait.
    const first = await new Promise<Exclude<FromWorker, Uint8Array>>((resolve) => {
      // A worker that was released may have packets for its last client on the way.
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => data instanceof Uint8Array || resolve(data);
      worker.onerror = () => resolve(CANNOT_START);
    });
    if (first !== "ready") {
      worker.terminate();
      throw new Error(first.reason);
    }
    const guest = new Guest(loaded, { random: randomWord, input }, performance.now());
    const clock = new PausableClock();
    const offline = { worker, clock, isReleased: false };
    const memory: Link = {
      kind: "memory",
      reliable: true,
      send: (packet) => void (offline.isReleased || worker.postMessage(packet)),
      close: () => void (offline.isReleased || worker.terminate()),
    };
    const link = new ConditionedLink(guest.session, memory, conditions, randomWord(), () => clock.nowMs);
    worker.onmessage = ({ data }: MessageEvent<Exclude<FromWorker, "ready">>) =>
      data instanceof Uint8Array ? link.receive(data) : link.end({ ...data, cause: "closed" });
    worker.onerror = () => link.end(CANNOT_START);
    const client = new RoomClient({ guest, links: [link] });
    client.offline = offline;
    return client;
  }

  get guest(): Guest<I, Content> {
    return this.stay.guest;
  }

  /** Pass it as `resume` to take up the same seats from a new page. An offline match has none. */
  get token(): string | undefined {
    return this.stay.token;
  }

  /** Which of several servers it plays at. */
  get node(): RoomNode | undefined {
    return this.stay.node;
  }

  /** Whether it has only just left one node for another, and has nothing to show yet. */
  get isMoving(): boolean {
    return !this.guest.match?.started && this.nowMs - this.movedAtMs < MOVE_MS;
  }

  /** The guest's time, which stands still during a pause. */
  get nowMs(): number {
    return this.offline?.clock.nowMs ?? performance.now();
  }

  get paused(): boolean {
    return this.offline?.clock.paused ?? false;
  }

  /** Stops or starts time at both ends of an offline room. Online it does nothing. */
  pause(paused: boolean): void {
    if (!this.offline || this.offline.isReleased || paused === this.paused) return;
    this.offline.clock.pause(paused);
    this.offline.worker.postMessage(paused);
  }

  /** Gives up an offline room's worker with its match still running, for a client with newer content to take over. */
  release(): Worker | undefined {
    if (!this.offline) return undefined;
    this.offline.isReleased = true;
    this.offline.clock.pause(true);
    return this.offline.worker;
  }

  update(): void {
    if (this.guest.move && !this.guest.session.ending) this.move(this.guest.move);
    const { nowMs } = this;
    for (const link of this.stay.links) link.pump(nowMs);
    this.guest.update(nowMs);
  }

  /** Gives up the seats at once. */
  leave(): void {
    this.guest.session.abort({ cause: "closed", reason: "You left the room." });
    for (const link of this.stay.links) link.pump(this.nowMs);
  }

  private move(move: Move): void {
    if (!this.connect) return;
    const { onMessage, onChat, room, counts, session } = this.guest;
    this.leave();
    // Commands that are still unanswered hear of it.
    this.guest.update(this.nowMs);
    this.stay = this.connect(move);
    this.movedAtMs = this.nowMs;
    // The room stands as it did, until the new host says how it does.
    Object.assign(this.guest, { onMessage, onChat, room: room && { ...room, heard: 0 } });
    Object.assign(this.guest.counts, counts);
    Object.assign(this.guest.session.traffic, session.traffic);
    this.onMove?.();
  }
}
