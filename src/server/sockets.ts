/** What every WebSocket of the server has in common: the Origin check, the size limit, and closing with a reason. */

import { type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import type { Logger } from "pino";
import { WebSocket, WebSocketServer } from "ws";
import { FOREIGN_ORIGIN, isForeignOrigin } from "./accounts/origin.ts";
import { Refused, SERVER_ERROR } from "./refused.ts";

const CLOSE_WAIT_MS = 2000;
const TOO_BIG = 1009;
const LONGEST_CLOSE_REASON = 123;

export interface SocketRoute {
  /** The longest message that it takes. */
  readonly limitBytes: number;
  /** It reads no cookie, and serves pages that came from other nodes. */
  readonly isForAnyPage?: boolean;
  /** Called before the handshake is answered. What it resolves to gets the open socket, and the stream beneath it. */
  prepare(request: IncomingMessage): Promise<(socket: WebSocket, stream: Duplex) => void>;
}

/** One that does not answer the close is cut off. */
export function closeSocket(socket: WebSocket, code: number, reason: string): void {
  const bytes = new Uint8Array(LONGEST_CLOSE_REASON);
  const { written } = new TextEncoder().encodeInto(reason, bytes);
  socket.close(code, Buffer.from(bytes.subarray(0, written)));
  setTimeout(() => socket.terminate(), CLOSE_WAIT_MS).unref();
}

function socketServer(limitBytes: number): WebSocketServer {
  /** The library closes on a bad frame with only a code. This adds the reason. */
  class ExplainedSocket extends WebSocket {
    override close(code?: number, reason?: string | Buffer): void {
      const fallback =
        code === TOO_BIG ? `A message was longer than ${limitBytes} bytes.` : "A frame was malformed.";
      super.close(code, code === undefined ? undefined : (reason ?? fallback));
    }
  }
  return new WebSocketServer({ noServer: true, maxPayload: limitBytes, WebSocket: ExplainedSocket });
}

function refuse(stream: Duplex, status: number, text: string): void {
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    "Connection: close",
    "Content-Type: text/plain; charset=utf-8",
    `Content-Length: ${Buffer.byteLength(text)}`,
  ];
  stream.end(`${head.join("\r\n")}\r\n\r\n${text}`, () => stream.destroy());
}

/** Answers WebSocket upgrades at these paths. Returns a function that drops every socket still open. */
export function acceptSockets(server: Server, routes: Record<string, SocketRoute>, log: Logger): () => void {
  const paths = new Map(
    Object.entries(routes).map(([path, route]) => [path, { route, sockets: socketServer(route.limitBytes) }]),
  );
  server.on("upgrade", (request: IncomingMessage, stream: Duplex, head: Buffer) => {
    // Until the library has the stream, a reset by the client would be an unhandled error.
    stream.on("error", () => stream.destroy());
    const found = paths.get(request.url?.split("?")[0] ?? "");
    if (!found) return refuse(stream, 404, "There is no socket at this address.");
    if (!found.route.isForAnyPage && isForeignOrigin(request.headers))
      return refuse(stream, 403, FOREIGN_ORIGIN);
    found.route.prepare(request).then(
      (serve) => found.sockets.handleUpgrade(request, stream, head, (socket) => serve(socket, stream)),
      (error: unknown) => {
        if (error instanceof Refused) return refuse(stream, error.statusCode, error.message);
        log.error({ err: error }, "a socket could not be opened");
        refuse(stream, 500, SERVER_ERROR);
      },
    );
  });
  return () => {
    for (const { sockets } of paths.values()) {
      sockets.close();
      for (const socket of sockets.clients) closeSocket(socket, 1000, "The server has stopped.");
    }
  };
}
