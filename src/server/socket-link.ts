/** The WebSocket link. Its first message is the token from joining, as text; every later one is a packet. */
import type { IncomingMessage, Server } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocket, WebSocketServer } from "ws";
import { SOCKET_CLOSE } from "../protocol/join.ts";
import type { Ending } from "../transport/link.ts";
import type { LinkPort } from "../transport/session.ts";
import { type Rooms, SEAT_NOT_HELD } from "./rooms.ts";

const MESSAGE_LIMIT_BYTES = 16 << 10;
const TOKEN_WAIT_MS = 5000;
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
  const refuse = (reason: string): void => {
    if (port) port.end({ cause: "refused", reason });
    else closeSocket(socket, { cause: "refused", reason });
  };
  const waiting = setTimeout(() => refuse("No token was sent."), TOKEN_WAIT_MS);

  function attach(token: string): void {
    clearTimeout(waiting);
    const member = rooms.memberOf(token);
    const close = (ending: Ending): void => closeSocket(socket, ending);
    if (member)
      port = rooms.attachTo(member)({
        kind: "ws",
        reliable: true,
        close,
        send: (packet) => socket.send(packet),
      });
    else refuse(SEAT_NOT_HELD);
  }

  socket.on("message", (data, isBinary) => {
    if (socket.readyState !== WebSocket.OPEN || !Buffer.isBuffer(data)) return;
    if (port && isBinary) port.receive(data, performance.now());
    else if (!port && !isBinary) attach(data.toString());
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
