import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { Server as TlsServer } from "node:tls";
import type { FastifyInstance } from "fastify";
import { explainListenError } from "./listen-error.ts";
import { addressOf, mount } from "./mounting.ts";
import { DEFAULT_PORT, type ServerOptions } from "./server-options.ts";

/** Where a server is reached over HTTP. */
export interface Listening {
  readonly address: AddressInfo;
  /** What it was told to listen on. */
  readonly host: string;
  readonly scheme: "http" | "https";
  readonly url: string;
  /** Gives a shared server back. One of our own closes with the app. */
  readonly unmount?: () => void;
}

async function describe(server: Server, prefix: string, givenHost?: string): Promise<Listening> {
  const address = await addressOf(server);
  const host = givenHost ?? address.address;
  const scheme = server instanceof TlsServer ? "https" : "http";
  const isLocal = ["127.0.0.1", "0.0.0.0", "::"].includes(host);
  const name = isLocal ? "localhost" : host.includes(":") ? `[${host}]` : host;
  return { address, host, scheme, url: `${scheme}://${name}:${address.port}${prefix}` };
}

/** Starts to answer for `app`: on a port of its own, or under `prefix` on the program's own server. */
export async function listen(
  app: FastifyInstance,
  { httpServer, port = DEFAULT_PORT, host = "127.0.0.1" }: ServerOptions,
  prefix: string,
  socketPaths: readonly string[],
): Promise<Listening> {
  if (httpServer) {
    await app.ready();
    return { ...(await describe(httpServer, prefix)), unmount: mount(app, httpServer, prefix, socketPaths) };
  }
  await app.listen({ port, host }).catch((error: unknown) => {
    throw explainListenError(error, host, port, "--port");
  });
  return describe(app.server, "", host);
}
