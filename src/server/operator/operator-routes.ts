import { fileURLToPath } from "node:url";
import type { FastifyInstance } from "fastify";
import {
  BanRequest,
  CloseRequest,
  type Done,
  KickRequest,
  OPERATOR_API,
  type Overview,
  OverviewQuery,
} from "../../protocol/operator.ts";
import { parseBody } from "../api-routes.ts";
import { serveFolder } from "../file-routes.ts";
import { addressKey, type ClientAddresses } from "../limits/client-address.ts";
import { operatorCheck } from "../operator-token.ts";
import { Refused } from "../refused.ts";
import { BANS_CHANGED, CLOSE, KICK, type NodeAgent, type NodeParts, REPORT } from "./node-agent.ts";
import { searchAmong } from "./search.ts";
import { TokenGate } from "./token-gate.ts";

/** The build puts it beside the compiled engine. */
const PAGE_FOLDER = fileURLToPath(new URL("../../../operator", import.meta.url));
/** Of rooms, of visitors and of bans. The nodes share it, but each has some. */
const MOST_LISTED = 48;
const HOUR_MS = 3_600_000;

export interface OperatorParts extends NodeParts {
  readonly agent: NodeAgent;
  readonly addresses: ClientAddresses;
}

async function overview({ cluster, agent }: OperatorParts, query: OverviewQuery): Promise<Overview> {
  const most = Math.ceil(MOST_LISTED / (query.node ? 1 : cluster.nodes.length));
  const answers = await cluster.askAll(REPORT, { ...query, most });
  return {
    nodes: answers.map(({ node, answer }) => ({ ...node, report: answer })),
    bans: searchAmong(agent.bans.all, ({ name, address, reason }) => [name, address, reason], {
      ...query,
      most: MOST_LISTED,
    }),
  };
}

function addressToBan({ addresses }: OperatorParts, text: string): string {
  const address = addressKey(text.trim());
  if (!address) throw new Refused(400, `"${text.slice(0, 60)}" is not an IP address.`);
  if (/^(127\.|::1$)/.test(address) || addresses.isProxy(text))
    throw new Refused(
      409,
      `${address} is this machine or a proxy, so its ban would keep everyone out. Behind a proxy, see --trust-proxy.`,
    );
  return address;
}

/** Both subjects are checked before either is stored. Returns who and what was banned. */
async function ban(parts: OperatorParts, request: BanRequest): Promise<object> {
  const { users, bans } = parts.store;
  const { userId, name, reason, hours } = request;
  const address = request.address === undefined ? undefined : addressToBan(parts, request.address);
  const user =
    userId === undefined ? name !== undefined && (await users.holderOf(name)) : await users.withId(userId);
  if (user === undefined) throw new Refused(404, "There is no such user.");
  if (!user && !address) throw new Refused(400, "Name a user or an address to ban.");
  const expiresAtMs = hours === undefined ? null : Math.round(Date.now() + hours * HOUR_MS);
  const terms = { name: user ? user.name : (request.playedAs?.slice(0, 100) ?? ""), reason, expiresAtMs };
  if (user) await bans.add({ ...terms, userId: user.id, address: null });
  if (address) await bans.add({ ...terms, userId: null, address });
  return { ...terms, address };
}

async function spreadBans({ cluster }: OperatorParts): Promise<Done> {
  const answers = await cluster.askAll(BANS_CHANGED, null);
  return { unreached: answers.flatMap(({ node, error }) => (error ? node.id : [])) };
}

/** The operator's page and its routes. Each deed is logged, with who asked. */
export function addOperatorRoutes(app: FastifyInstance, token: string, parts: OperatorParts): void {
  const { cluster, store, log } = parts;
  const gate = new TokenGate(operatorCheck(token), (by) =>
    log.warn({ by }, "a wrong operator token was given"),
  );
  serveFolder(app, PAGE_FOLDER, "/operator/", false);
  app.get("/operator", (_, reply) => reply.redirect("/operator/"));

  const addRoutes = async (api: FastifyInstance): Promise<void> => {
    api.addHook("onRequest", async (request, reply) => {
      reply.header("cache-control", "no-store");
      gate.check(request.headers.authorization, request.address);
    });
    api.get("/overview", ({ query }) => overview(parts, parseBody(OverviewQuery, query)));
    api.post("/kick", async ({ body, address: by }): Promise<Done> => {
      const request = parseBody(KickRequest, body);
      const names = await cluster.mail.ask(request.node, KICK, request);
      log.info({ by, names, reason: request.reason }, "the operator kicked a client");
      return { unreached: [] };
    });
    api.post("/close", async ({ body, address: by }): Promise<Done> => {
      const request = parseBody(CloseRequest, body);
      await cluster.mail.ask(request.node, CLOSE, request);
      log.info(
        { by, room: `${request.game}/${request.code}`, reason: request.reason },
        "the operator closed a room",
      );
      return { unreached: [] };
    });
    api.post("/bans", async ({ body, address: by }) => {
      log.info({ by, ban: await ban(parts, parseBody(BanRequest, body)) }, "the operator made a ban");
      return spreadBans(parts);
    });
    api.delete<{ Params: { id: string } }>("/bans/:id", async ({ params, address: by }) => {
      const lifted = await store.bans.lift(params.id);
      if (!lifted) throw new Refused(404, "That ban was lifted already.");
      log.info({ by, ban: lifted }, "the operator lifted a ban");
      return spreadBans(parts);
    });
  };
  app.register(addRoutes, { prefix: OPERATOR_API });
}
