import type { FastifyInstance } from "fastify";
import type { AdmitToLobby } from "../lobby/lobby-socket.ts";
import { NodeAgent } from "./node-agent.ts";
import { addOperatorRoutes, type OperatorParts } from "./operator-routes.ts";

export interface Operating {
  readonly admitToLobby: AdmitToLobby;
  close(): void;
}

/** Every node keeps to the bans and answers the others. Only one with a token serves the page. */
export async function openOperating(
  app: FastifyInstance,
  token: string | undefined,
  parts: Omit<OperatorParts, "agent">,
): Promise<Operating> {
  const agent = await NodeAgent.open(parts);
  agent.doorman.guardRoutes(app);
  if (token !== undefined) addOperatorRoutes(app, token, { ...parts, agent });
  return {
    admitToLobby: (socket, request, user) =>
      agent.doorman.admitToLobby(socket, { user, address: parts.addresses.of(request) }),
    close: () => agent.close(),
  };
}
