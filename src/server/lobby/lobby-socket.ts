import type { IncomingMessage } from "node:http";
import { WebSocket } from "ws";
import type { User } from "../../protocol/accounts.ts";
import { BEAT_EVERY_MS, LOBBY_CLOSE } from "../../protocol/lobby.ts";
import type { Identity } from "../accounts/identity.ts";
import { countRefusal } from "../limits/refusals.ts";
import { closeSocket, type SocketRoute } from "../sockets.ts";
import { encode } from "./bulletin.ts";
import type { Lobby, TabPort } from "./lobby.ts";
import type { TabLink } from "./tab.ts";

const MESSAGE_LIMIT_BYTES = 4 << 10;
/** How far a page may fall behind, besides its welcome. */
const BACKLOG_LIMIT_BYTES = 1 << 20;
/** Pings that may go unanswered. */
const MISSED_PINGS = 2;
const BEAT = encode({ type: "beat" });

function serve(
  socket: WebSocket,
  user: User | undefined,
  caller: Pick<TabLink, "identify" | "countBooking">,
  lobby: Lobby,
): void {
  let port: TabPort | undefined;
  let limitBytes: number | undefined;
  let missed = 0;
  const close = (code: number, reason: string): void => {
    if (socket.readyState === WebSocket.OPEN && code === LOBBY_CLOSE.refused) countRefusal("lobby_rules");
    if (socket.readyState === WebSocket.OPEN && code === LOBBY_CLOSE.stalled) countRefusal("stalled_socket");
    closeSocket(socket, code, reason);
    // Not at once, since a send that overflows may be in the middle of telling others.
    queueMicrotask(() => port?.end());
  };
  const send = (...pieces: Buffer[]): void => {
    if (socket.readyState !== WebSocket.OPEN) return;
    limitBytes ??= pieces.reduce((sum, { length }) => sum + length, BACKLOG_LIMIT_BYTES);
    for (const piece of pieces) socket.send(piece, { binary: false, fin: piece === pieces.at(-1) });
    if (socket.bufferedAmount > limitBytes)
      close(LOBBY_CLOSE.stalled, "The connection is too slow to keep up.");
  };
  // A page cannot see pings, so it gets a message too.
  const heart = setInterval(() => {
    if (missed++ >= MISSED_PINGS) return close(LOBBY_CLOSE.stalled, "The connection was lost.");
    send(BEAT);
    socket.ping();
  }, BEAT_EVERY_MS).unref();

  socket.on("pong", () => {
    missed = 0;
  });
  socket.on("message", (data, isBinary) => {
    if (socket.readyState === WebSocket.OPEN) port?.receive(isBinary ? undefined : data.toString());
  });
  socket.on("error", () => port?.end());
  socket.on("close", () => {
    clearInterval(heart);
    port?.end();
  });
  port = lobby.connect({ send, close, ...caller }, user);
}

/** If it says no, it has closed the socket. */
export type AdmitToLobby = (socket: WebSocket, request: IncomingMessage, user: User | undefined) => boolean;

/** The lobby's WebSocket. Who connects is looked up before the handshake is answered, so no message can come first. */
export function lobbySocket(
  lobby: Lobby,
  identity: Identity,
  bookingsOf?: (request: IncomingMessage) => () => void,
  admit: AdmitToLobby = () => true,
): SocketRoute {
  return {
    limitBytes: MESSAGE_LIMIT_BYTES,
    async prepare(request) {
      const { cookie } = request.headers;
      const countBooking = bookingsOf?.(request);
      const identify = (): Promise<User | undefined> => identity.userOf({ headers: { cookie } });
      const user = await identify();
      return (socket) => {
        if (admit(socket, request, user)) serve(socket, user, { identify, countBooking }, lobby);
      };
    },
  };
}
