import { once } from "node:events";
import type { ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { countRefusal } from "./refusals.ts";

/** Browsers and proxies send one request at a time. */
const MOST_WAITING = 16;

const waiting = new WeakMap<Socket, number>();

/**
 * Resolves once the connection's earlier requests are answered, and never if it closes first. Node would start on all of
 * them at once, hold every answer in memory, and not tell those that wait when their reader goes.
 */
export async function waitForTurn(socket: Socket, response: ServerResponse): Promise<void> {
  const count = (waiting.get(socket) ?? 0) + 1;
  waiting.set(socket, count);
  if (count > MOST_WAITING && !socket.destroyed) {
    countRefusal("pipelining");
    socket.destroy();
  }
  await once(response, "socket");
  waiting.set(socket, (waiting.get(socket) ?? 1) - 1);
}
