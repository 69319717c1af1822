import type { RoomStatus } from "../protocol/room-messages.ts";
import type { InputSource } from "../room/guest.ts";
import type { Chosen } from "../sim/choice-form.ts";
import type { Command } from "../sim/command.ts";
import type { Assets } from "../sim/game.ts";
import type { Message } from "../sim/message.ts";
import type { WorldView } from "../sim/world-view.ts";
import type { Scene } from "../sync/scene.ts";
import type { LinkConditions } from "../transport/conditioner.ts";
import type { Fields } from "../wire/field.ts";
import type { RoomClient } from "./room-client.ts";

/** Which room to join, and as whom. */
export interface JoinOptions<I extends Fields, Content> {
  /** Its code. A room that does not exist is opened, with `options`. */
  readonly room: string;
  readonly options?: Chosen;
  /** One for each player on this connection. With none, it watches. */
  readonly names: readonly string[];
  readonly picks?: readonly Chosen[];
  /** Computer players that the room should have, as far as seats allow. */
  readonly bots?: number;
  /** What each local player holds. It is asked at most once a tick. By default they hold nothing. */
  readonly input?: InputSource<I, Content>;
  /** A worse network to imitate on top of the real one. */
  readonly conditions?: LinkConditions;
  /** Snapshots a second, if not the game's own rate. */
  readonly snapshotRate?: number;
}

/** One connection to a room, from a page of your own or from Node. It plays and reconnects by itself. */
export class JoinedRoom<I extends Fields = Fields, Content = unknown> {
  /** The game's content files, each fetched when it is asked for. */
  readonly assets: Assets;
  /** Gets the messages that the game's host side sends. */
  onMessage: ((message: Message) => void) | undefined;
  /** @internal */
  readonly client: RoomClient<I, Content>;

  /** @internal */
  constructor(client: RoomClient<I, Content>, assets: Assets) {
    this.client = client;
    this.assets = assets;
    client.guest.onMessage = (message) => this.onMessage?.(message);
  }

  /** `waiting` until there are enough players, and `finished` from a result until the next match. */
  get phase(): RoomStatus["phase"] {
    return this.client.guest.room?.phase ?? "waiting";
  }

  /** The seats of this connection's players, once the server has said. */
  get seats(): readonly number[] {
    return this.client.guest.room?.yours ?? [];
  }

  /** Everyone who holds a seat. */
  get players(): readonly Readonly<{ seat: number; name: string; bot: boolean; connected: boolean }>[] {
    return this.client.guest.room?.seats ?? [];
  }

  /** While it is `finished`: from first place to last. Players in the same list tied. */
  get places(): readonly (readonly Readonly<{ seat: number; name: string }>[])[] | undefined {
    return this.client.guest.room?.places;
  }

  /** Its prediction, or else the newest snapshot. There is none until a match has begun. To draw, use `frame`. */
  get world(): WorldView<I, Content> | undefined {
    const { match } = this.client.guest;
    return match?.started ? match.world : undefined;
  }

  /** Whether it plays over datagrams now. */
  get upgraded(): boolean {
    return this.client.guest.session.active?.link.reliable === false;
  }

  /** Why it is no longer in the room, if it is not, in words fit to show a player. */
  get endReason(): string | undefined {
    return this.client.guest.session.ending?.reason;
  }

  /** Totals so far. Bytes are payload, with the engine's own headers. */
  get stats(): Readonly<Record<"downBytes" | "upBytes" | "snapshots" | "desyncs" | "inputChanges", number>> {
    const { session, counts } = this.client.guest;
    return { downBytes: session.traffic.receivedBytes, upBytes: session.traffic.sentBytes, ...counts };
  }

  /** The world to draw now, smoothed between ticks. Call it once a screen refresh. There is none outside a match. */
  frame(): Scene<I, Content> | undefined {
    return this.endReason === undefined ? this.client.guest.frame(this.client.nowMs) : undefined;
  }

  /** Sends one of the game's messages to its host side. Until a match has begun, they are dropped. */
  send(message: Message): void {
    this.client.guest.send(message);
  }

  /**
   * Gives one of the game's commands for a local seat, by default the first. It resolves to the reason if the command
   * is refused, and otherwise to undefined once it shows in the world.
   */
  command(command: Command, seat?: number): Promise<string | undefined> {
    return new Promise((settle) => this.client.guest.command(command, seat, settle));
  }

  /** Votes for another match, once this one has finished. */
  rematch(): void {
    this.client.guest.ask({ type: "rematch" });
  }

  /** Gives up the seats at once. */
  leave(): void {
    this.client.leave();
  }
}
