import type { FastifyInstance } from "fastify";
import type { Metrics } from "./metrics.ts";
import type { Rooms } from "./rooms.ts";

/** Whether this process should be sent new players. It is alive, and its matches go on, either way. */
export class Readiness {
  private readonly checks: (() => string | undefined)[] = [];

  /** `whyNot` gives a sentence while the process is unready. It answers at once, from what it last knew. */
  add(whyNot: () => string | undefined): void {
    this.checks.push(whyNot);
  }

  get reasons(): string[] {
    return this.checks.flatMap((whyNot) => whyNot() ?? []);
  }
}

/** The routes for supervisors, load balancers and Prometheus. */
export function addHealthRoutes(
  app: FastifyInstance,
  rooms: Rooms,
  readiness: Readiness,
  metrics: Metrics,
): void {
  metrics.gauge("trifulca_ready", "1 while /readyz answers 200.", () =>
    Number(readiness.reasons.length === 0),
  );

  app.get("/healthz", () => ({ status: "ok", rooms: rooms.count, clients: rooms.clientCount }));
  app.get("/readyz", (_, reply) => {
    const { reasons } = readiness;
    const ready = reasons.length === 0;
    return reply
      .code(ready ? 200 : 503)
      .header("cache-control", "no-store")
      .send({ ready, reasons });
  });
  app.get("/metrics", (_, reply) => {
    reply.type(metrics.registry.contentType);
    return metrics.registry.metrics();
  });
}
