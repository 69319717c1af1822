import type { IncomingHttpHeaders } from "node:http";
import { fastifyCookie } from "@fastify/cookie";
import type { FastifyInstance, FastifyReply } from "fastify";

const NAME = "trifulca_session";
/** The most that browsers allow. It is the store that ends a session. */
const KEPT_SECONDS = 400 * 86_400;

/** Loads the parser. It adds no hook, since sockets have cookies too and few routes need them. */
export function useCookies(app: FastifyInstance): void {
  app.register(fastifyCookie, { hook: false });
}

export function sessionToken({ cookie }: IncomingHttpHeaders): string | undefined {
  return (cookie && fastifyCookie.parse(cookie)[NAME]) || undefined;
}

/** Without a token, it clears the cookie. */
export function setSessionCookie(reply: FastifyReply, token: string | undefined): void {
  const { protocol, headers } = reply.request;
  const cookie = fastifyCookie.serialize(NAME, token ?? "", {
    path: "/",
    httpOnly: true,
    // Whoever follows a link from another site is still themselves.
    sameSite: "lax",
    // Behind a proxy that takes off TLS, only the page's origin tells.
    secure: protocol === "https" || headers.origin?.startsWith("https:"),
    maxAge: token ? KEPT_SECONDS : 0,
  });
  reply.header("set-cookie", cookie);
}
