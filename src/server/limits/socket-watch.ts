import type { Socket } from "node:net";
import { WebSocket } from "ws";
import { SOCKET_CLOSE } from "../../protocol/join.ts";
import { closeSocket } from "../sockets.ts";
import { countRefusal, type Limit } from "./refusals.ts";

const LOOK_EVERY_MS = 1000;
const MOST_BYTES_PER_LOOK = 1 << 20;
const MOST_PINGS_PER_LOOK = 50;
const MOST_BACKLOG_BYTES = 4 << 20;
/** What is still read from a socket that is closing, in the hope of its answer. */
const PARTING_BYTES = 64 << 10;
/** The library tells of these, and closes the socket. */
const BAD_FRAME = /^WS_ERR_/;

interface Watched {
  readonly stream: Socket;
  readBytes: number;
  pings: number;
}

/** The limits that hold for every WebSocket, whatever it carries. One timer looks at all, so a packet pays nothing. */
export class SocketWatch {
  private readonly sockets = new Map<WebSocket, Watched>();
  private readonly timer = setInterval(() => this.look(), LOOK_EVERY_MS).unref();

  add(socket: WebSocket, stream: Socket): void {
    const watched = { stream, readBytes: stream.bytesRead, pings: 0 };
    let partingBytes = 0;
    this.sockets.set(socket, watched);
    const countPing = (): void => {
      if (++watched.pings > MOST_PINGS_PER_LOOK)
        this.close(socket, "socket_flood", `More than ${MOST_PINGS_PER_LOOK} pings a second were sent.`);
    };
    socket.on("ping", countPing).on("pong", countPing);
    socket.on("error", ({ code = "" }: NodeJS.ErrnoException) => {
      if (BAD_FRAME.test(code)) countRefusal("socket_frame");
    });
    socket.on("close", () => this.sockets.delete(socket));
    stream.on("data", ({ length }: Buffer) => {
      if (socket.readyState === WebSocket.OPEN) return;
      partingBytes += length;
      if (partingBytes > PARTING_BYTES) stream.pause();
    });
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private look(): void {
    for (const [socket, watched] of this.sockets) {
      const { bytesRead } = watched.stream;
      // The library would wait half a minute for the answer to a close that it began itself.
      if (socket.readyState !== WebSocket.OPEN) this.forget(socket);
      else if (bytesRead - watched.readBytes > MOST_BYTES_PER_LOOK)
        this.close(socket, "socket_flood", `More than ${MOST_BYTES_PER_LOOK >> 20} MiB a second was sent.`);
      else if (socket.bufferedAmount > MOST_BACKLOG_BYTES) {
        countRefusal("stalled_socket");
        socket.terminate();
      }
      watched.readBytes = bytesRead;
      watched.pings = 0;
    }
  }

  private forget(socket: WebSocket): void {
    this.sockets.delete(socket);
    closeSocket(socket, SOCKET_CLOSE.refused, "");
  }

  private close(socket: WebSocket, limit: Limit, reason: string): void {
    if (socket.readyState !== WebSocket.OPEN) return;
    countRefusal(limit);
    closeSocket(socket, SOCKET_CLOSE.refused, reason);
  }
}
