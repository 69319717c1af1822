/** Sharing a Node HTTP server that a program already has. */
import { once } from "node:events";
import { IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { FastifyInstance } from "fastify";

export interface MountOptions {
  /**
   * A server of your own, such as Express's `app.listen` returns, to share in place of `port`, `host` and TLS. It must
   * have been told to listen. Its own listeners get every request but those for the games, and it is never closed.
   */
  readonly httpServer?: Server;
  /** Where on that server the games are, such as `/games`. Pages, the operator's too, work only at the default, `/`. */
  readonly path?: string;
}

const LISTEN_WITHIN_MS = 5000;

/** The path without its last slash, so nothing for the root. */
export function mountPath({ httpServer, path = "/" }: MountOptions, hasPages: boolean): string {
  if (!/^(\/[\w~-][\w.~-]*)*\/?$/.test(path))
    throw new Error(
      `path must start with a slash, as "/games" does, and ${JSON.stringify(path)} is not one.`,
    );
  const prefix = path.replace(/\/$/, "");
  if (prefix && !httpServer) throw new Error("path says where to go on an httpServer, and none was given.");
  if (prefix && hasPages)
    throw new Error(
      `Built pages and the site cannot be served under ${prefix}. Leave out path, or serve only rules.`,
    );
  return prefix;
}

export async function addressOf(server: Server): Promise<AddressInfo> {
  if (!server.listening) {
    await once(server, "listening", { signal: AbortSignal.timeout(LISTEN_WITHIN_MS) }).catch(
      (cause: Error) => {
        if (cause.name !== "AbortError") throw cause;
        throw new Error("httpServer is not listening. Call its listen before startServer.");
      },
    );
  }
  const address = server.address();
  if (address === null || typeof address === "string")
    throw new Error("httpServer must listen on a TCP port, whose number WebRTC takes for UDP.");
  return address;
}

/** Leads to `app` what comes to `server` for it, and returns a function that undoes that. */
export function mount(
  app: FastifyInstance,
  server: Server,
  prefix: string,
  socketPaths: readonly string[],
): () => void {
  const isOurs = (event: string, { url = "", method = "GET" }: IncomingMessage): boolean => {
    if (prefix) return url.startsWith(`${prefix}/`);
    if (event === "upgrade") return socketPaths.includes(url.split("?")[0] ?? "");
    return app.findRoute({ method, url }) !== null;
  };
  // A listener would not do: Node calls them all, and the server's own would answer too.
  const emit = server.emit.bind(server);
  let isMounted = true;
  server.emit = (event: string, ...given: unknown[]) => {
    const [request] = given;
    const isAsking = (event === "request" || event === "upgrade") && request instanceof IncomingMessage;
    if (!isMounted || !isAsking || !isOurs(event, request)) return emit(event, ...given);
    request.url = request.url?.slice(prefix.length);
    return app.server.emit(event, ...given);
  };
  // Node tells of upgrades only while someone listens, and leaves them all to be answered.
  const refuseUnwanted = (request: IncomingMessage): void => {
    if (server.listenerCount("upgrade") === 1) request.socket.destroy();
  };
  server.on("upgrade", refuseUnwanted);
  return () => {
    isMounted = false;
    server.off("upgrade", refuseUnwanted);
  };
}
