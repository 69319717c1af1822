import type { JoinRequest } from "../protocol/join.ts";
import { Guest } from "../room/guest.ts";
import type { InputSource } from "../room/guest-match.ts";
import type { LoadedGame } from "../sim/game.ts";
import type { LinkConditions } from "../transport/conditioner.ts";
import type { Fields } from "../wire/field.ts";
import { requestSeats } from "./api.ts";
import { type Socket, SocketLink } from "./socket-link.ts";

export interface RoomClientOptions<I extends Fields, Content> {
  /** The server's address, such as `http://localhost:4700`. */
  readonly server: string;
  readonly loaded: LoadedGame<I, Content>;
  readonly join: Omit<JoinRequest, "game">;
  readonly input: InputSource<I, Content>;
  /** A worse network to imitate on top of the real one. */
  readonly conditions?: LinkConditions;
  readonly random?: () => number;
  readonly openSocket?: (url: string) => Socket;
}

const randomWord = (): number => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

/** A guest on real links and the real clock. Pages and bots both play through it. */
export class RoomClient<I extends Fields = Fields, Content = unknown> {
  readonly guest: Guest<I, Content>;
  /** Pass it as `resume` to take up the same seats from a new page. */
  readonly token: string;
  private readonly socket: SocketLink;

  private constructor(options: RoomClientOptions<I, Content>, token: string) {
    const { server, loaded, join, input, conditions = {}, random = randomWord } = options;
    const { openSocket = (url: string): Socket => new WebSocket(url) } = options;
    this.token = token;
    this.guest = new Guest(loaded, { random, input, predicts: join.predicts }, performance.now());
    this.socket = new SocketLink(this.guest.session, { server, token, conditions, random, openSocket });
  }

  /** Asks for seats. From then on, call `update` at least once a tick. */
  static async join<I extends Fields, Content>(
    options: RoomClientOptions<I, Content>,
  ): Promise<RoomClient<I, Content>> {
    const { token } = await requestSeats(options.server, { ...options.join, game: options.loaded.game.name });
    return new RoomClient(options, token);
  }

  update(): void {
    const nowMs = performance.now();
    this.socket.pump(nowMs);
    this.guest.update(nowMs);
  }

  /** Gives up the seats at once. */
  leave(): void {
    this.guest.session.abort({ cause: "closed", reason: "You left the room." });
    this.socket.pump(performance.now());
  }
}
