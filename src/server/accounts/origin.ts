import type { IncomingHttpHeaders } from "node:http";
import type { FastifyInstance } from "fastify";
import type { OtherPages } from "../other-pages.ts";
import { Refused } from "../refused.ts";

export const FOREIGN_ORIGIN = "This request came from a page of another site.";

/**
 * Whether a browser sent this for a page that is not ours, which may not write or open a socket in its user's name.
 * Programs send no Origin, and pass. The scheme is not compared, since a proxy may have taken off TLS.
 */
export function isForeignOrigin({ origin, host }: IncomingHttpHeaders): boolean {
  if (origin === undefined) return false;
  if (host === undefined || !URL.canParse(origin)) return true;
  const page = new URL(origin);
  const own = `${page.protocol}//${host}`;
  return !/^https?:$/.test(page.protocol) || !URL.canParse(own) || new URL(own).host !== page.host;
}

/** Guards every route of `app` that does more than read. */
export function refuseForeignWrites(app: FastifyInstance, others: OtherPages): void {
  app.addHook("onRequest", async ({ method, headers, routeOptions }) => {
    if (method === "GET" || method === "HEAD" || !isForeignOrigin(headers)) return;
    if (!others.mayCall(routeOptions.url, headers)) throw new Refused(403, FOREIGN_ORIGIN);
    delete headers.cookie;
  });
}
