import {
  BEAT_EVERY_MS,
  LOBBY_CLOSE,
  LOBBY_PATH,
  LobbyMessage,
  type LobbyRequest,
} from "../../src/protocol/lobby.ts";
import { Cell } from "../kit/cell.ts";

export type Standing =
  { readonly is: "connecting" | "open" | "lost" } | { readonly is: "refused"; readonly reason: string };

type WithoutId<Request> = Request extends { id: number } ? Omit<Request, "id"> : never;
export type Question = WithoutId<LobbyRequest>;

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;
const LOST = "The connection to the lobby was lost. Try again once it is back.";
const OTHER_VERSION = "The server has changed since this page was loaded. Reload it.";

function parse(data: unknown): LobbyMessage | undefined {
  try {
    return LobbyMessage.parse(JSON.parse(String(data)));
  } catch {
    return undefined;
  }
}

/** Keeps a socket to the lobby open, and pairs requests with their replies. */
export class LobbySocket {
  readonly standing = new Cell<Standing>({ is: "connecting" });
  private readonly onMessage: (message: LobbyMessage) => void;
  private readonly awaited = new Map<number, (error?: string) => void>();
  private socket: WebSocket | undefined;
  /** Either gives up on a silent socket, or opens the next. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  private failures = 0;
  private nextId = 0;

  constructor(onMessage: (message: LobbyMessage) => void) {
    this.onMessage = onMessage;
  }

  /** Opens a socket under the cookie of this moment, in place of any other. */
  connect(): void {
    this.disconnect(this.standing.value.is === "lost" ? this.standing.value : { is: "connecting" });
    const socket = new WebSocket(new URL(LOBBY_PATH, location.origin).href.replace(/^http/, "ws"));
    this.socket = socket;
    this.expectWord();
    socket.onmessage = ({ data }) => this.receive(parse(data));
    socket.onclose = ({ code, reason }) => {
      if (code === LOBBY_CLOSE.refused) this.disconnect({ is: "refused", reason });
      else this.retry(code === LOBBY_CLOSE.sessionChanged ? "connecting" : "lost");
    };
  }

  disconnect(standing: Standing = { is: "connecting" }): void {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = undefined;
    for (const settle of this.awaited.values()) settle(LOST);
    this.awaited.clear();
    this.standing.value = standing;
  }

  /** Rejects with a sentence for the player. It waits for a socket that is just being opened. */
  async ask(question: Question): Promise<void> {
    while (this.standing.value.is === "connecting") await this.standing.change();
    const standing = this.standing.value;
    if (standing.is !== "open") throw new Error(standing.is === "refused" ? standing.reason : LOST);
    const id = this.nextId++;
    this.socket?.send(JSON.stringify({ ...question, id }));
    const error = await new Promise<string | undefined>((resolve) => this.awaited.set(id, resolve));
    if (error !== undefined) throw new Error(error);
  }

  sayTyping(): void {
    if (this.standing.value.is === "open") this.socket?.send(JSON.stringify({ type: "typing" }));
  }

  private receive(message: LobbyMessage | undefined): void {
    if (!message) {
      this.disconnect({ is: "refused", reason: OTHER_VERSION });
      return;
    }
    this.expectWord();
    if (message.type === "welcome") {
      this.failures = 0;
      this.standing.value = { is: "open" };
    } else if (message.type === "reply" && message.id !== undefined) {
      this.awaited.get(message.id)?.(message.error);
      this.awaited.delete(message.id);
    }
    this.onMessage(message);
  }

  private expectWord(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry("lost"), 2 * BEAT_EVERY_MS);
  }

  /** The wait is uneven, so that a server that starts again is not met by all its pages at once. */
  private retry(is: "lost" | "connecting"): void {
    this.disconnect({ is });
    const waitMs = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    this.timer = setTimeout(() => this.connect(), waitMs * (0.5 + Math.random() / 2));
  }
}
