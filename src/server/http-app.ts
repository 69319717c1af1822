import Fastify, {
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
  type FastifyServerOptions,
} from "fastify";
import type { Logger } from "pino";
import { refuseForeignWrites } from "./accounts/origin.ts";
import type { ClientAddresses } from "./limits/client-address.ts";
import type { OtherPages } from "./other-pages.ts";
import { Refused, SERVER_ERROR } from "./refused.ts";
import type { Credentials } from "./tls.ts";

const BODY_LIMIT_BYTES = 16 << 10;
const TLS_HANDSHAKE_MS = 10_000;
const HTTPS_ONLY = `max-age=${180 * 86_400}`;

/** `connectSources` are the other nodes that a page may reach. */
export const contentPolicy = (connectSources: readonly string[] = []): string =>
  [
    "default-src 'self'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "img-src 'self' data: blob:",
    ["connect-src 'self' data: blob:", ...connectSources].join(" "),
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'self'",
  ].join("; ");
const CONTENT_POLICY = contentPolicy();

/** Programs get JSON, and a person who followed a link gets the bare sentence. */
function refuse(request: FastifyRequest, reply: FastifyReply, status: number, error: string): FastifyReply {
  const wantsPage = request.headers.accept?.includes("text/html");
  return wantsPage
    ? reply.code(status).type("text/plain; charset=utf-8").send(error)
    : reply.code(status).send({ error });
}

/** An app with no routes yet, but with what all of them share: limits, headers, and how errors are told. */
export function httpApp(
  log: Logger,
  addresses: ClientAddresses,
  others: OtherPages,
  credentials?: Credentials,
): FastifyInstance {
  const settings: FastifyServerOptions = {
    bodyLimit: BODY_LIMIT_BYTES,
    forceCloseConnections: true,
    trustProxy: addresses.isProxy,
    ...(credentials && { https: { ...credentials, handshakeTimeout: TLS_HANDSHAKE_MS } }),
  };
  const app = Fastify(settings);
  addresses.decorate(app);
  app.addHook("onRequest", async ({ protocol, port, hostname }, reply) => {
    reply.header("content-security-policy", CONTENT_POLICY).header("x-content-type-options", "nosniff");
    // A browser holds it against every port of the name, so a server on a port of its own must not ask for it.
    if (protocol === "https" && !port && hostname !== "localhost")
      reply.header("strict-transport-security", HTTPS_ONLY);
  });
  refuseForeignWrites(app, others);
  app.setNotFoundHandler((request, reply) =>
    refuse(request, reply, 404, "There is nothing at this address."),
  );
  app.setErrorHandler((error: Error & { statusCode?: number }, request, reply) => {
    const status = error.statusCode ?? 500;
    if (status === 413 && !(error instanceof Refused)) {
      const kibibytes = request.routeOptions.bodyLimit >> 10;
      return refuse(request, reply, status, `A request's body may have at most ${kibibytes} KiB.`);
    }
    if (status < 500 || error instanceof Refused) return refuse(request, reply, status, error.message);
    log.error({ err: error, route: request.routeOptions.url }, "a request failed");
    return refuse(request, reply, 500, SERVER_ERROR);
  });
  return app;
}
