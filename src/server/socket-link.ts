/** The WebSocket link. Its first message is the token from joining, as text; every later one is a packet. */
import type { IncomingMessage, Server } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocket, WebSocketServer } from "ws";
import { SOCKET_CLOSE } from "../protocol/join.ts";
import type { Ending } from "../transport/link.ts";
import type { LinkPort } from "../transport/session.ts";
import type { Rooms } from "./rooms.ts";

const MESSAGE_LIMIT_BYTES = 16 << 10;
const TOKEN_WAIT_MS = 5000;
/** A client sends at most one packet a tick, but a stalled link delivers many seconds of them at once. */
const MESSAGES_PER_SECOND = 240;
const MESSAGE_BURST = 2000;
const CLOSE_WAIT_MS = 2000;
const TOO_BIG = 1009;
const LONGEST_CLOSE_REASON = 123;

/** The library closes on a bad frame with only a code. This adds the reason. */
class ExplainedSocket extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    const fallback =
      code === TOO_BIG ? `A message was longer than ${MESSAGE_LIMIT_BYTES} bytes.` : "A frame was malformed.";
    super.close(code, code === undefined ? undefined : (reason ?? fallback));
  }
}

function closeSocket(socket: WebSocket, { cause, reason }: Ending): void {
  const bytes = new Uint8Array(LONGEST_CLOSE_REASON);
  const { written } = new TextEncoder().encodeInto(reason, bytes);
  socket.close(SOCKET_CLOSE[cause], Buffer.from(bytes.subarray(0, written)));
  setTimeout(() => socket.terminate(), CLOSE_WAIT_MS).unref();
}

function serveSocket(socket: WebSocket, rooms: Rooms): void {
  let port: LinkPort | undefined;
  let allowance = MESSAGE_BURST;
  let lastMs = performance.now();
  const refuse = (reason: string): void => {
    if (port) port.end({ cause: "refused", reason });
    else closeSocket(socket, { cause: "refused", reason });
  };
  const waiting = setTimeout(() => refuse("No token was sent."), TOKEN_WAIT_MS);

  function attach(token: string, nowMs: number): void {
    clearTimeout(waiting);
    port = rooms.memberOf(token)?.session.attach(
      {
        kind: "ws",
        reliable: true,
        close: (ending) => closeSocket(socket, ending),
        send(packet) {
          rooms.totals.sentBytes += packet.length;
          socket.send(packet);
        },
      },
      nowMs,
    );
    if (!port) refuse("Your seat is no longer held.");
  }

  socket.on("message", (data, isBinary) => {
    if (socket.readyState !== WebSocket.OPEN || !Buffer.isBuffer(data)) return;
    const nowMs = performance.now();
    allowance = Math.min(MESSAGE_BURST, allowance + ((nowMs - lastMs) * MESSAGES_PER_SECOND) / 1000) - 1;
    lastMs = nowMs;
    rooms.totals.receivedBytes += data.length;
    if (allowance < 0) refuse(`More than ${MESSAGES_PER_SECOND} messages a second were sent.`);
    else if (port && isBinary) port.receive(data, nowMs);
    else if (!port && !isBinary) attach(data.toString(), nowMs);
    else
      refuse(port ? "Text was sent in place of a packet." : "The first message must be the token, as text.");
  });
  socket.on("error", (error) => port?.end({ cause: "refused", reason: error.message }));
  socket.on("close", () => {
    clearTimeout(waiting);
    port?.end({ cause: "lost", reason: "The socket closed." });
  });
}

/** Answers WebSocket upgrades at `/socket`. Returns a function that drops every socket still open. */
export function acceptSockets(server: Server, rooms: Rooms): () => void {
  const sockets = new WebSocketServer({
    noServer: true,
    path: "/socket",
    maxPayload: MESSAGE_LIMIT_BYTES,
    WebSocket: ExplainedSocket,
  });
  server.on("upgrade", (request: IncomingMessage, stream: Duplex, head: Buffer) => {
    sockets.handleUpgrade(request, stream, head, (socket) => serveSocket(socket, rooms));
  });
  return () => {
    sockets.close();
    for (const socket of sockets.clients)
      closeSocket(socket, { cause: "closed", reason: "The server has stopped." });
  };
}
