/** Letting pages that are served elsewhere play here. They get no cookie, so they never play as a user. */
import type { IncomingHttpHeaders } from "node:http";
import type { FastifyInstance } from "fastify";

const READ_ROUTES = ["/api/games", "/api/games/:game", "/api/games/:game/wire", "/games/:game/content/*"];
const WRITE_ROUTES = ["/api/join", "/api/rtc"];
/** None of these reads a cookie: a ticket or a token in the request is its only proof. So in a cluster any page may call them. */
const NODE_ROUTES = ["/api/seats", "/api/resume", "/api/rtc", "/api/udp", "/api/nodes/:id"];

export class OtherPages {
  private readonly origins: ReadonlySet<string>;
  private nodeRoutes: readonly string[] = [];

  /** Each is an origin, or `*` for any. */
  constructor(origins: readonly string[] = []) {
    this.origins = new Set(
      origins.map((given) => {
        if (given === "*") return given;
        const url = URL.canParse(given) ? new URL(given) : undefined;
        if (url && /^https?:$/.test(url.protocol) && url.pathname === "/") return url.origin;
        throw new Error(
          `${JSON.stringify(given)} is not an origin to allow. Give one such as https://example.com, with no path.`,
        );
      }),
    );
  }

  /** Whether there are any. They may then open a room's socket, for which a token is the only proof. */
  get arePossible(): boolean {
    return this.origins.size + this.nodeRoutes.length > 0;
  }

  /** Whether this request to a route is one that such a page may make. */
  mayCall(route: string | undefined, headers: IncomingHttpHeaders): boolean {
    return this.allowedOrigin(route, headers) !== undefined;
  }

  /** Call it before those routes are added. A node of a cluster also serves the pages of the other nodes. */
  addTo(app: FastifyInstance, isNode: boolean): void {
    if (isNode) this.nodeRoutes = NODE_ROUTES;
    if (!this.arePossible) return;
    const hasOrigins = this.origins.size > 0;
    app.addHook("onSend", async ({ routeOptions, headers }, reply) => {
      const allowed = this.allowedOrigin(routeOptions.url, headers);
      if (allowed !== undefined) reply.header("access-control-allow-origin", allowed);
      if (hasOrigins) reply.header("vary", [reply.getHeader("vary") ?? [], "origin"].flat().join(", "));
    });
    for (const url of new Set([...(hasOrigins ? WRITE_ROUTES : []), ...this.nodeRoutes]))
      allowJsonPosts(app, url);
  }

  private allowedOrigin(route = "", { origin }: IncomingHttpHeaders): string | undefined {
    if (this.nodeRoutes.includes(route)) return "*";
    const isAllowed = origin !== undefined && (this.origins.has(origin) || this.origins.has("*"));
    return isAllowed && (READ_ROUTES.includes(route) || WRITE_ROUTES.includes(route)) ? origin : undefined;
  }
}

/** Answers the question that a browser asks before a page of another origin may post JSON. */
function allowJsonPosts(app: FastifyInstance, url: string): void {
  app.options(url, (_, reply) =>
    reply
      .code(204)
      .header("access-control-allow-headers", "content-type")
      .header("access-control-max-age", "7200")
      .send(),
  );
}
