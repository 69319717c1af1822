import type { FastifyInstance, FastifyReply } from "fastify";
import {
  Credentials,
  Deletion,
  GuestRequest,
  type Me,
  PasswordChange,
  Registration,
} from "../../protocol/accounts.ts";
import { parseBody } from "../api-routes.ts";
import type { Accounts, Session } from "./accounts.ts";
import { setSessionCookie, useCookies } from "./session-cookie.ts";

function answer(reply: FastifyReply, session?: Session): Me {
  setSessionCookie(reply.header("cache-control", "no-store"), session?.token);
  return { user: session?.user ?? null };
}

export function addAccountRoutes(app: FastifyInstance, accounts: Accounts): void {
  useCookies(app);
  app.get("/api/me", async (request, reply): Promise<Me> => {
    reply.header("cache-control", "no-store");
    return { user: (await accounts.userOf(request)) ?? null };
  });
  app.post("/api/guests", async (request, reply) =>
    answer(reply, await accounts.becomeGuest(request, parseBody(GuestRequest, request.body).name)),
  );
  app.post("/api/accounts", async (request, reply) => {
    const session = await accounts.register(request, parseBody(Registration, request.body));
    return answer(reply.code(201), session);
  });
  app.post("/api/sessions", async (request, reply) =>
    answer(reply, await accounts.signIn(request, parseBody(Credentials, request.body))),
  );
  app.delete("/api/sessions", async (request, reply) => {
    await accounts.signOut(request);
    return answer(reply);
  });
  app.put("/api/me/password", async (request, reply) =>
    answer(reply, await accounts.changePassword(request, parseBody(PasswordChange, request.body))),
  );
  app.delete("/api/me", async (request, reply) => {
    await accounts.erase(request, parseBody(Deletion, request.body ?? {}).password);
    return answer(reply);
  });
}
