import type { EventEmitter } from "node:events";
import type { Socket } from "node:net";
import type { Arrival, ClientAddresses } from "./client-address.ts";
import { countRefusal, overLimit } from "./refusals.ts";

/** So many more are let in, to be told why they are refused. Any beyond those are cut off at once. */
const TOLD = 32;

/** Limits what each address has open: its TCP connections, or through a proxy its sockets and unanswered requests. */
export class Connections {
  private readonly addresses: ClientAddresses;
  private readonly most: number;
  private readonly counts = new Map<string, number>();

  constructor(addresses: ClientAddresses, most: number) {
    this.addresses = addresses;
    this.most = most;
  }

  accept(socket: Socket): void {
    if (this.addresses.isProxy(socket.remoteAddress)) return;
    const address = this.addresses.of({ socket, headers: {} });
    this.count(address, socket);
    if ((this.counts.get(address) ?? 0) <= this.most + TOLD) return;
    countRefusal("address_connections");
    socket.destroy();
  }

  /** Throws if the request's address has too many open. The request counts until `lifetime` closes. */
  check({ socket }: Arrival, address: string, lifetime: EventEmitter): void {
    if (this.addresses.isProxy(socket.remoteAddress)) this.count(address, lifetime);
    if ((this.counts.get(address) ?? 0) > this.most)
      throw overLimit("address_connections", 429, `Your address has ${this.most} connections open already.`);
  }

  private count(address: string, lifetime: EventEmitter): void {
    if (this.addresses.isExempt(address)) return;
    const { counts } = this;
    counts.set(address, (counts.get(address) ?? 0) + 1);
    lifetime.once("close", () => {
      const left = (counts.get(address) ?? 1) - 1;
      if (left > 0) counts.set(address, left);
      else counts.delete(address);
    });
  }
}
