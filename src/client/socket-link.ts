import { ROOM_SOCKET_PATH, SOCKET_CLOSE } from "../protocol/join.ts";
import type { LinkConditions } from "../transport/conditioner.ts";
import type { Ending, Link } from "../transport/link.ts";
import type { Session } from "../transport/session.ts";
import { routeOn } from "./api.ts";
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
  /** The id of the room's node, where there are several. Another process at its address says that it is gone. */
  readonly nodeId?: string;
  readonly token: string;
  readonly conditions: LinkConditions;
  readonly random: () => number;
  readonly openSocket: (url: string) => Socket;
}

const OPEN = 1;
const RETRY_MS = 400;
/** The host sends at least one packet a second. */
const SILENT_MS = 1500;
const HURRY_MS = 9000;
const OPEN_WITHIN_MS = 5000;
/** The standard's codes for a frame that broke the protocol, was not text, or was too big. */
const BAD_FRAME = [1002, 1007, 1009];

function endingOf(code: number, reason: string): Ending {
  if (code === SOCKET_CLOSE.closed && reason !== "") return { cause: "closed", reason };
  if (code === SOCKET_CLOSE.refused || BAD_FRAME.includes(code)) return { cause: "refused", reason };
  return { cause: "lost", reason: "The connection was lost." };
}

/**
 * Keeps a WebSocket attached to a session, opening another whenever one is lost. It also tries another while
 * the session is silent, since after an outage TCP can wait seconds before it next tries the old one.
 */
export class SocketLink {
  private readonly session: Session;
  private readonly options: SocketOptions;
  private current: { readonly socket: Socket; link?: ConditionedLink } | undefined;
  private opening: Socket | undefined;
  private retryAtMs = 0;
  /** Sockets that opened since the host was last heard. Each gets longer to prove itself. */
  private unanswered = 0;

  constructor(session: Session, options: SocketOptions) {
    this.session = session;
    this.options = options;
  }

  /** Call at least once a tick. */
  pump(nowMs: number): void {
    const { session, current } = this;
    current?.link?.pump(nowMs);
    const silenceMs = session.silenceMs(nowMs);
    if (silenceMs < SILENT_MS && session.active) this.unanswered = 0;
    if (session.ending || (current && silenceMs < SILENT_MS)) this.stopOpening();
    else if (nowMs >= this.retryAtMs) this.open(nowMs, silenceMs);
  }

  private stopOpening(): void {
    const { opening } = this;
    this.opening = undefined;
    opening?.close();
  }

  private open(nowMs: number, silenceMs: number): void {
    const { server, nodeId, openSocket } = this.options;
    this.stopOpening();
    // Early in an outage, start afresh rather than wait for TCP to repeat its first packet.
    const hurried = this.session.active && silenceMs > SILENT_MS && silenceMs < HURRY_MS;
    const rttMs = this.session.active?.flight.quality.rttMs ?? 0;
    this.retryAtMs = nowMs + (hurried ? Math.max(RETRY_MS, 2.5 * rttMs) : OPEN_WITHIN_MS);

    const socket = openSocket(
      routeOn(server, `.${ROOM_SOCKET_PATH}${nodeId ? `?node=${nodeId}` : ""}`).href.replace(/^http/, "ws"),
    );
    this.opening = socket;
    socket.binaryType = "arraybuffer";
    const link = (): ConditionedLink | undefined =>
      this.current?.socket === socket ? this.current.link : undefined;
    socket.addEventListener("open", () => this.opening === socket && this.attach(socket));
    socket.addEventListener(
      "message",
      ({ data }) => data instanceof ArrayBuffer && link()?.receive(new Uint8Array(data)),
    );
    socket.addEventListener("close", ({ code, reason }) => {
      link()?.end(endingOf(code, reason));
      if (this.opening === socket) this.retryAtMs = performance.now() + RETRY_MS;
    });
    // Every error is followed by a close.
    socket.addEventListener("error", () => {});
  }

  private attach(socket: Socket): void {
    const { token, conditions, random } = this.options;
    const link: Link = {
      kind: "ws",
      reliable: true,
      send: (packet) => socket.readyState === OPEN && socket.send(packet),
      close: () => {
        socket.close();
        if (this.current?.socket !== socket) return;
        this.current = undefined;
        this.retryAtMs = performance.now() + RETRY_MS;
      },
    };
    const current: typeof this.current = { socket };
    this.opening = undefined;
    this.current = current;
    this.retryAtMs = performance.now() + (SILENT_MS << this.unanswered++);
    socket.send(token);
    current.link = new ConditionedLink(this.session, link, conditions, random());
  }
}
