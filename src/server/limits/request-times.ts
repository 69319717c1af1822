/** How long a request may take to arrive, and its answer to be read. */
import type { Server } from "node:http";
import type { Socket } from "node:net";
import { countRefusal } from "./refusals.ts";

const TIMES_MS = {
  headers: 10_000,
  request: 20_000,
  unread: 30_000,
  idle: 72_000,
  look: 1000,
} as const;

/** Call it before the server listens. */
export function limitTimes(server: Server, times: Record<keyof typeof TIMES_MS, number> = TIMES_MS): void {
  server.headersTimeout = times.headers;
  server.requestTimeout = times.request;
  server.keepAliveTimeout = times.idle;
  // Node reads this as it starts to listen. Its own is half a minute.
  Object.assign(server, { connectionsCheckingInterval: times.look });
  server.setTimeout(times.unread, (socket: Socket) => {
    const isUnread = socket.writableLength > 0;
    if (isUnread) countRefusal("stalled_download");
    // A reset frees what the system holds for it too. A TLS socket cannot send one.
    if (isUnread && !("encrypted" in socket)) socket.resetAndDestroy();
    else socket.destroy();
  });
  server.on("clientError", ({ code = "" }: NodeJS.ErrnoException) => {
    if (code.endsWith("_TIMEOUT")) countRefusal("slow_request");
    else if (code !== "ECONNRESET" && code !== "EPIPE") countRefusal("malformed_request");
  });
}
