import { SOCKET_CLOSE } from "../protocol/join.ts";
import type { LinkConditions } from "../transport/conditioner.ts";
import type { Ending, Link } from "../transport/link.ts";
import type { Session } from "../transport/session.ts";
import { ConditionedLink } from "./conditioned-link.ts";

/** What is used of a WebSocket: a browser's and the `ws` package's both have it. */
export interface Socket {
  binaryType: string;
  readonly readyState: number;
  send(data: string | Uint8Array<ArrayBuffer>): void;
  close(): void;
  addEventListener(type: "open" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { readonly data: unknown }) => void): void;
  addEventListener(type: "close", listener: (event: { code: number; reason: string }) => void): void;
}

export interface SocketOptions {
  readonly server: string;
  readonly token: string;
  readonly conditions: LinkConditions;
  readonly random: () => number;
  readonly openSocket: (url: string) => Socket;
}

const OPEN = 1;
const RETRY_MS = 400;
const OPEN_WITHIN_MS = 5000;
/** The standard's codes for a frame that broke the protocol, was not text, or was too big. */
const BAD_FRAME = [1002, 1007, 1009];

function endingOf(code: number, reason: string): Ending {
  if (code === SOCKET_CLOSE.closed && reason !== "") return { cause: "closed", reason };
  if (code === SOCKET_CLOSE.refused || BAD_FRAME.includes(code)) return { cause: "refused", reason };
  return { cause: "lost", reason: "The connection was lost." };
}

/** Keeps a WebSocket attached to a session, opening another whenever one is lost. */
export class SocketLink {
  private readonly session: Session;
  private readonly options: SocketOptions;
  private socket: Socket | undefined;
  private link: ConditionedLink | undefined;
  private retryAtMs = 0;

  constructor(session: Session, options: SocketOptions) {
    this.session = session;
    this.options = options;
  }

  /** Call at least once a tick. */
  pump(nowMs: number): void {
    this.link?.pump(nowMs);
    if (this.link) return;
    if (this.session.ending) this.drop();
    else if (nowMs >= this.retryAtMs) this.open(nowMs);
  }

  private drop(): void {
    this.socket?.close();
    this.socket = undefined;
    this.link = undefined;
    this.retryAtMs = performance.now() + RETRY_MS;
  }

  private open(nowMs: number): void {
    const { server, token, conditions, random, openSocket } = this.options;
    this.drop();
    this.retryAtMs = nowMs + OPEN_WITHIN_MS;
    const socket = openSocket(new URL("/socket", server).href.replace(/^http/, "ws"));
    const isCurrent = (): boolean => this.socket === socket;
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    const link: Link = {
      kind: "ws",
      reliable: true,
      send: (packet) => socket.readyState === OPEN && socket.send(packet),
      close: () => isCurrent() && this.drop(),
    };
    socket.addEventListener("open", () => {
      socket.send(token);
      const attached = new ConditionedLink(this.session, link, conditions, random());
      if (isCurrent()) this.link = attached;
    });
    socket.addEventListener("message", ({ data }) => {
      if (isCurrent() && data instanceof ArrayBuffer) this.link?.receive(new Uint8Array(data));
    });
    socket.addEventListener("close", ({ code, reason }) => {
      if (isCurrent()) this.link?.end(endingOf(code, reason));
      if (isCurrent()) this.drop();
    });
    // Every error is followed by a close.
    socket.addEventListener("error", () => {});
  }
}
