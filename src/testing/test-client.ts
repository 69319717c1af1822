import type { RoomRequest, RoomStatus } from "../protocol/room-messages.ts";
import { Guest } from "../room/guest.ts";
import type { Member } from "../room/member.ts";
import type { Command } from "../sim/command.ts";
import type { Bot, LoadedGame } from "../sim/game.ts";
import { botFor } from "../sim/input-frame.ts";
import type { Message } from "../sim/message.ts";
import { Random } from "../sim/random.ts";
import type { WorldView } from "../sim/world-view.ts";
import type { Scene } from "../sync/scene.ts";
import type { LinkConditions } from "../transport/conditioner.ts";
import type { LinkKind } from "../transport/link.ts";
import type { Fields, Values } from "../wire/field.ts";
import { VirtualLink } from "./virtual-link.ts";

/** A network between a client and the host. It carries datagrams, unless it is `reliable` like WebSocket. */
export interface TestLink extends LinkConditions {
  readonly reliable?: boolean;
}

/** One client of a `TestMatch`, running the same code as a browser. */
export class TestClient<I extends Fields, Content> {
  /** The game's own messages that this client has been sent. */
  readonly messages: Message[] = [];
  /** @internal */
  readonly guest: Guest<I, Content>;
  /** @internal */
  readonly member: Member;
  /** @internal The first is the one that the client joined by. */
  readonly links: VirtualLink[] = [];
  private readonly loaded: LoadedGame<I, Content>;
  private readonly random: Random;
  private readonly players: ((world: WorldView<I, Content>, seat: number) => ReturnType<Bot<I, Content>>)[] =
    [];
  private readonly unanswered: object[] = [];
  private nowMs: number;

  /** @internal */
  constructor(loaded: LoadedGame<I, Content>, member: Member, link: TestLink, random: Random, nowMs: number) {
    this.loaded = loaded;
    this.member = member;
    this.random = random;
    this.nowMs = nowMs;
    this.guest = new Guest(
      loaded,
      {
        random: () => random.int(0, 0xffffffff),
        input: (index, seat, world) => this.players[index]?.(world, seat),
        predicts: member.settings.predicts,
        snapshotRate: member.settings.snapshotRate,
      },
      nowMs,
    );
    this.guest.onMessage = (message) => this.messages.push(message);
    this.guest.onConsole = ({ refusal }) =>
      Object.assign(this.unanswered.shift() ?? {}, { settled: true, refusal });
    this.addLink(link);
  }

  get seats(): readonly number[] {
    return this.member.settings.seats;
  }

  /** What this client believes: its prediction, or else the newest snapshot. */
  get world(): WorldView<I, Content> {
    const { match } = this.guest;
    if (!match?.started) throw new Error("this client has not had a snapshot yet; run the match for longer");
    return match.world;
  }

  /** The room as this client was last told. */
  get room(): RoomStatus | undefined {
    return this.guest.room;
  }

  /** Why the client is no longer in the room, if it is not. */
  get endReason(): string | undefined {
    return this.guest.session.ending?.reason;
  }

  /** Totals so far. A desync is a snapshot that did not decode to the host's hash. */
  get stats(): Readonly<Record<"downBytes" | "upBytes" | "snapshots" | "desyncs" | "rollbacks", number>> {
    const { session, counts, match } = this.guest;
    return {
      downBytes: session.traffic.receivedBytes,
      upBytes: session.traffic.sentBytes,
      snapshots: counts.snapshots,
      desyncs: counts.desyncs,
      rollbacks: match?.prediction?.rollbacks.count ?? 0,
    };
  }

  /** What a view would be given to draw now. */
  frame(): Scene<I, Content> {
    const scene = this.guest.frame(this.nowMs);
    if (!scene) throw new Error("this client has nothing to draw yet; run the match for longer");
    return scene;
  }

  /** Sets what one of this client's players holds. Whatever is left out is let go. */
  hold(input: Partial<Values<I>>, player = 0): void {
    this.players[player] = () => input;
  }

  /** Lets the game's bot play this client's seats. */
  autoplay(): void {
    for (const index of this.seats.keys()) {
      const bot = botFor(this.loaded.game, new Random(this.random.int(0, 0x7fffffff)));
      this.players[index] = (world, seat) => {
        const player = world.player(seat);
        return player ? bot(world, player) : {};
      };
    }
  }

  /** Changes the network from now on. `{ loss: 1 }` is a blackout on a datagram link. */
  setLink(conditions: LinkConditions): void {
    for (const link of this.links) link.setConditions(conditions);
  }

  /** Sends one of the game's own messages to its host side. */
  send(message: Message): void {
    this.guest.send(message);
  }

  /** Gives a command for one of this client's players. The answer fills in as the match runs. */
  command(command: Command, player = 0): { readonly settled: boolean; readonly refusal?: string } {
    const answer = { settled: false };
    this.guest.command(command, this.seats[player] ?? -1, (refusal) =>
      Object.assign(answer, { settled: true, refusal }),
    );
    return answer;
  }

  /** Sends a line to the host as the console would, such as `"gravity 12"`. The answer fills in as the match runs. */
  console(line: string): { readonly settled: boolean; readonly refusal?: string } {
    const answer = { settled: false };
    this.unanswered.push(answer);
    this.guest.console(line);
    return answer;
  }

  rematch(): void {
    this.ask({ type: "rematch" });
  }

  /** Sends the room one of the protocol's requests, such as `{ type: "ready", seat: 0, ready: true }`. */
  ask(request: RoomRequest): void {
    this.guest.ask(request);
  }

  leave(): void {
    this.guest.session.close("The player left.", this.nowMs);
  }

  /** @internal */
  addLink(link: TestLink, kind: LinkKind = link.reliable ? "ws" : "udp"): VirtualLink {
    const sessions = { client: this.guest.session, server: this.member.session };
    const added = new VirtualLink(sessions, kind, link, this.random, this.nowMs);
    this.links.push(added);
    return added;
  }

  /** @internal */
  advance(nowMs: number): void {
    this.nowMs = nowMs;
    for (const link of this.links) link.advance(nowMs);
    this.guest.update(nowMs);
  }
}
