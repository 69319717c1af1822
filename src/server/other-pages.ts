/** Letting pages that are served elsewhere play here. They get no cookie, so they never play as a user. */
import type { IncomingHttpHeaders } from "node:http";
import type { FastifyInstance } from "fastify";

const READ_ROUTES = ["/api/games", "/api/games/:game", "/api/games/:game/wire", "/games/:game/content/*"];
const WRITE_ROUTES = ["/api/join", "/api/rtc"];

export class OtherPages {
  private readonly origins: ReadonlySet<string>;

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

  readonly allows = ({ origin }: IncomingHttpHeaders): boolean =>
    origin !== undefined && (this.origins.has(origin) || this.origins.has("*"));

  /** Whether this request to a route is one that such a page may make. */
  readonly mayCall = (route: string | undefined, headers: IncomingHttpHeaders): boolean =>
    [...READ_ROUTES, ...WRITE_ROUTES].includes(route ?? "") && this.allows(headers);

  /** Call it before those routes are added. */
  addTo(app: FastifyInstance): void {
    if (this.origins.size === 0) return;
    app.addHook("onSend", async ({ routeOptions, headers }, reply) => {
      if (!reply.hasHeader("access-control-allow-origin") && this.mayCall(routeOptions.url, headers))
        reply.header("access-control-allow-origin", headers.origin);
      reply.header("vary", [reply.getHeader("vary") ?? [], "origin"].flat().join(", "));
    });
    for (const url of WRITE_ROUTES) allowJsonPosts(app, url);
  }
}

/** Answers the question that a browser asks before a page of another origin may post JSON. */
export function allowJsonPosts(app: FastifyInstance, url: string): void {
  if (app.hasRoute({ method: "OPTIONS", url })) return;
  app.options(url, (_, reply) =>
    reply
      .code(204)
      .header("access-control-allow-headers", "content-type")
      .header("access-control-max-age", "7200")
      .send(),
  );
}
