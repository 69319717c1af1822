import type { FastifyInstance } from "fastify";
import type { WebSocket } from "ws";
import { LOBBY_CLOSE } from "../../protocol/lobby.ts";
import { OPERATOR_API, type Visitor } from "../../protocol/operator.ts";
import { Refused } from "../refused.ts";
import type { Rooms } from "../rooms.ts";
import { closeSocket } from "../sockets.ts";
import type { BanList } from "./ban-list.ts";

/** Keeps the banned out of this node's rooms and lobby. They may still read the site, and delete their account. */
export class Doorman {
  private readonly bans: BanList;
  private readonly rooms: Rooms;
  private readonly lobby = new Map<WebSocket, Visitor>();

  constructor(bans: BanList, rooms: Rooms) {
    this.bans = bans;
    this.rooms = rooms;
    rooms.checkJoiner = (joiner) => this.check(joiner);
  }

  /** One for each socket. */
  get inLobby(): Visitor[] {
    return [...this.lobby.values()];
  }

  /** Throws for a visitor who is banned. */
  private check(visitor: Visitor): void {
    const refusal = this.bans.refusalFor(visitor);
    if (refusal) throw new Refused(403, refusal);
  }

  /** A banned address can take no name and no seat. An operator who shares it can still lift the ban. */
  guardRoutes(app: FastifyInstance): void {
    app.addHook("onRequest", async (request) => {
      if (request.method === "POST" && !request.routeOptions.url?.startsWith(OPERATOR_API))
        this.check({ address: request.address });
    });
  }

  /** A page cannot read why a handshake was refused, so a banned visitor's socket is opened, and closed with the reason. */
  admitToLobby(socket: WebSocket, visitor: Visitor): boolean {
    const refusal = this.bans.refusalFor(visitor);
    if (refusal) {
      socket.on("error", () => socket.terminate());
      closeSocket(socket, LOBBY_CLOSE.refused, refusal);
      return false;
    }
    this.lobby.set(socket, visitor);
    socket.once("close", () => this.lobby.delete(socket));
    return true;
  }

  /** Puts out whoever is banned and inside. */
  enforce(): void {
    if (this.bans.all.length === 0) return;
    for (const [socket, visitor] of this.lobby) {
      const refusal = this.bans.refusalFor(visitor);
      if (!refusal) continue;
      this.lobby.delete(socket);
      closeSocket(socket, LOBBY_CLOSE.refused, refusal);
    }
    for (const [{ session }, joiner] of this.rooms.all().flatMap((room) => [...room.joiners])) {
      const reason = this.bans.refusalFor(joiner);
      if (reason) session.abort({ cause: "closed", reason });
    }
  }
}
