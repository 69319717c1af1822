import Fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from "fastify";
import type { Logger } from "pino";
import { refuseForeignWrites } from "./accounts/origin.ts";
import type { ClientAddresses } from "./limits/client-address.ts";
import { Refused } from "./refused.ts";

const BODY_LIMIT_BYTES = 16 << 10;
const CONTENT_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src 'self' data: blob:",
  "connect-src 'self' data: blob:",
  "worker-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
].join("; ");

/** Programs get JSON, and a person who followed a link gets the bare sentence. */
function refuse(request: FastifyRequest, reply: FastifyReply, status: number, error: string): FastifyReply {
  const wantsPage = request.headers.accept?.includes("text/html");
  return wantsPage
    ? reply.code(status).type("text/plain; charset=utf-8").send(error)
    : reply.code(status).send({ error });
}

/** An app with no routes yet, but with what all of them share: limits, headers, and how errors are told. */
export function httpApp(log: Logger, addresses: ClientAddresses): FastifyInstance {
  const app = Fastify({
    bodyLimit: BODY_LIMIT_BYTES,
    forceCloseConnections: true,
    requestTimeout: 30_000,
    trustProxy: addresses.isProxy,
  });
  addresses.decorate(app);
  app.addHook("onRequest", async (_, reply) => {
    reply.header("content-security-policy", CONTENT_POLICY).header("x-content-type-options", "nosniff");
  });
  refuseForeignWrites(app);
  app.setNotFoundHandler((request, reply) =>
    refuse(request, reply, 404, "There is nothing at this address."),
  );
  app.setErrorHandler((error: Error & { statusCode?: number }, request, reply) => {
    const status = error.statusCode ?? 500;
    if (status < 500 || error instanceof Refused) return refuse(request, reply, status, error.message);
    log.error({ err: error, route: request.routeOptions.url }, "a request failed");
    return refuse(request, reply, 500, "The server ran into an error.");
  });
  return app;
}
