import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { Server as TlsServer } from "node:tls";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type { SocketRoute } from "../sockets.ts";
import { AddressRates, type Rate } from "./address-rates.ts";
import { AddressRooms } from "./address-rooms.ts";
import type { ClientAddresses } from "./client-address.ts";
import { Connections } from "./connections.ts";
import { Downloads } from "./downloads.ts";
import { Intake } from "./intake.ts";
import { waitForTurn } from "./pipeline.ts";
import { processUsage } from "./process-usage.ts";
import { countRefusal } from "./refusals.ts";
import { limitTimes } from "./request-times.ts";
import { RoomGate } from "./room-gate.ts";
import { SocketWatch } from "./socket-watch.ts";
import { Turnstile } from "./turnstile.ts";

export interface LimitOptions {
  /** The most connections that one address may have open. Its rates of requests grow and shrink with it. The default is 1,024. */
  readonly connectionsPerAddress?: number;
  /** The most rooms that one address may have players in. The default is 64. */
  readonly roomsPerAddress?: number;
  /** The load at which no more rooms open. The default, 1, is about where ticks would begin to be late. */
  readonly maxLoad?: number;
}

export const DEFAULT_LIMITS = { connectionsPerAddress: 1024, roomsPerAddress: 64, maxLoad: 1 } as const;

const MOST_CONNECTIONS = 30_000;

/** The first that matches a request's method and route is its rate, besides that of all requests. */
const COSTLY: readonly (readonly [RegExp, Rate])[] = [
  [/^POST \/api\/(join|resume)$/, "joins"],
  [/^POST \/api\/(rtc|udp)$/, "links"],
  [/^POST \/api\/guests$/, "guests"],
  [/^(POST \/api\/(accounts|sessions)|PUT \/api\/me\/password|DELETE \/api\/me)$/, "passwords"],
  [/ \/api\/matches\/.*\/replay$/, "replays"],
  [/ \/api\/(players|matches|leaderboards|times)\b/, "records"],
];

/** Puts a server's limits on its connections, requests and sockets. */
export class Limits {
  readonly gate: RoomGate;
  private readonly addresses: ClientAddresses;
  private readonly rates: AddressRates;
  private readonly connections: Connections;
  private readonly intake = new Intake();
  private readonly turnstile = new Turnstile();
  private readonly watch = new SocketWatch();

  /** `app` must have no routes yet. The timers stop when it closes. */
  constructor(app: FastifyInstance, addresses: ClientAddresses, options: LimitOptions) {
    const {
      connectionsPerAddress = DEFAULT_LIMITS.connectionsPerAddress,
      roomsPerAddress = DEFAULT_LIMITS.roomsPerAddress,
      maxLoad = DEFAULT_LIMITS.maxLoad,
    } = options;
    this.addresses = addresses;
    this.rates = new AddressRates(addresses, connectionsPerAddress / DEFAULT_LIMITS.connectionsPerAddress);
    this.connections = new Connections(addresses, connectionsPerAddress);
    this.gate = new RoomGate(processUsage, maxLoad, new AddressRooms(addresses, roomsPerAddress));
    this.limitConnections(app);
    this.limitRequests(app);
    app.addHook("onClose", async () => {
      this.gate.stop();
      this.watch.stop();
    });
  }

  /** The same routes, under the limits. */
  onSockets(routes: Record<string, SocketRoute>): Record<string, SocketRoute> {
    return Object.fromEntries(Object.entries(routes).map(([path, route]) => [path, this.onSocket(route)]));
  }

  /** Returns a function that counts a room asked for on this request's socket, and throws if it is one too many. */
  readonly bookingsOf = (request: IncomingMessage): (() => void) => {
    const address = this.addresses.of(request);
    return () => this.rates.spend(address, "bookings");
  };

  private limitConnections({ server }: FastifyInstance): void {
    limitTimes(server);
    server.maxConnections = MOST_CONNECTIONS;
    server.on("drop", () => countRefusal("connections"));
    server.on("connection", (socket: Socket) => this.connections.accept(socket));
    const isTls = server instanceof TlsServer;
    server.on(isTls ? "secureConnection" : "connection", (socket: Socket) => this.intake.pace(socket));
  }

  private limitRequests(app: FastifyInstance): void {
    const downloads = new Downloads(this.addresses);
    app.addHook("onRequest", (request, reply) => this.admit(request, reply));
    app.addHook("onError", async (_, __, { statusCode }) => {
      if (statusCode === 413) countRefusal("body_size");
    });
    app.addHook("onSend", async (request, reply, payload) => {
      if (reply.statusCode === 429 || reply.statusCode === 503) reply.header("retry-after", "5");
      const isHeld = typeof payload === "string" || payload instanceof Uint8Array;
      if (!isHeld || request.raw.socket.destroyed) return;
      try {
        downloads.hold(request.address, payload, reply.raw);
      } catch (error) {
        for (const name of ["content-type", "content-encoding", "content-disposition", "cache-control"])
          reply.removeHeader(name);
        throw error;
      }
    });
  }

  private async admit(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { address, raw } = request;
    if (!reply.raw.socket) await waitForTurn(raw.socket, reply.raw);
    if (raw.socket.destroyed) return void reply.hijack();
    try {
      this.connections.check(raw, address, reply.raw);
    } catch (error) {
      reply.header("connection", "close");
      throw error;
    }
    this.rates.spend(address, "requests");
    const route = `${request.method} ${request.routeOptions.url}`;
    const [, rate] = COSTLY.find(([pattern]) => pattern.test(route)) ?? [];
    if (rate) this.rates.spend(address, rate);
    await this.turnstile.pass();
    if (raw.socket.destroyed) reply.hijack();
  }

  private onSocket(route: SocketRoute): SocketRoute {
    return {
      ...route,
      prepare: async (request) => {
        const address = this.addresses.of(request);
        this.connections.check(request, address, request.socket);
        this.rates.spend(address, "sockets");
        const serve = await route.prepare(request);
        return (socket, ...rest) => {
          this.intake.expedite(request.socket);
          this.watch.add(socket, request.socket);
          serve(socket, ...rest);
        };
      },
    };
  }
}
