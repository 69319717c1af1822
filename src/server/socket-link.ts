/** The WebSocket link. Its first message is the token from joining, as text; every later one is a packet. */
import type { Duplex } from "node:stream";
import { WebSocket } from "ws";
import { SOCKET_CLOSE } from "../protocol/join.ts";
import { SENT_BACK } from "../protocol/sent-back.ts";
import type { Ending } from "../transport/link.ts";
import type { LinkPort } from "../transport/session.ts";
import { countRefusal } from "./limits/refusals.ts";
import { type Rooms, SEAT_NOT_HELD } from "./rooms.ts";
import { framed } from "./socket-frame.ts";
import { closeSocket, type SocketRoute } from "./sockets.ts";
import { WriteBatch } from "./write-batch.ts";

const MESSAGE_LIMIT_BYTES = 16 << 10;
const TOKEN_WAIT_MS = 5000;

const batch = new WriteBatch();

function serveSocket(socket: WebSocket, stream: Duplex, rooms: Rooms): void {
  let port: LinkPort | undefined;
  const close = ({ cause, reason }: Ending): void => {
    batch.flush();
    closeSocket(socket, SOCKET_CLOSE[cause], reason);
  };
  const refuse = (reason: string): void => {
    if (!port) countRefusal("socket_token");
    if (port) port.end({ cause: "refused", reason });
    else close({ cause: "refused", reason });
  };
  const waiting = setTimeout(() => refuse("No token was sent."), TOKEN_WAIT_MS);

  function attach(token: string): void {
    clearTimeout(waiting);
    const member = rooms.memberOf(token);
    if (member)
      port = rooms.attachTo(member)({
        kind: "ws",
        reliable: true,
        copies: true,
        close,
        send: (packet) => socket.readyState === WebSocket.OPEN && batch.add(stream, framed(packet)),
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

function turnAway(socket: WebSocket): void {
  socket.on("error", () => {});
  closeSocket(socket, SOCKET_CLOSE.closed, SENT_BACK.lost);
}

/** `node` is this one's id, where there are several. A client that names another seeks the one that was here before. */
export function roomSocket(rooms: Rooms, node?: string): SocketRoute {
  return {
    limitBytes: MESSAGE_LIMIT_BYTES,
    async prepare({ url }) {
      const sought = new URLSearchParams(url?.split("?")[1]).get("node") ?? node;
      return sought === node ? (socket, stream) => serveSocket(socket, stream, rooms) : turnAway;
    },
  };
}
