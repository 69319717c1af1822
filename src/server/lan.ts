/** Announcing and finding servers on the local network, by multicast DNS. */
import { randomBytes } from "node:crypto";
import { EventEmitter } from "node:events";
import { isIPv4 } from "node:net";
import { hostname, networkInterfaces } from "node:os";
import bonjourService, { type Browser, type Service } from "bonjour-service";
import type { LanServer } from "../protocol/links.ts";

const SERVICE = "trifulca";
const MOST_SERVERS = 64;
/** A server that was killed says no goodbye, so the list is made afresh this often. */
const SEARCH_EVERY_MS = 5000;

export function lanAddresses(): string[] {
  const all = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return all.filter(({ family, internal }) => family === "IPv4" && !internal).map(({ address }) => address);
}

/** Anyone on the network can announce anything, and it ends up in a terminal and on a page. */
function plain(value: unknown): string {
  return String(value ?? "")
    .replace(/[\p{Cc}\p{Cf}]/gu, "")
    .slice(0, 200);
}

/** The address is the one that the announcement came from, which is known to reach the server. */
function describe({ referer, port, txt }: Service): LanServer[] {
  if (!referer || !isIPv4(referer.address) || !Number.isInteger(port)) return [];
  const games = plain(txt?.games).split(",").filter(Boolean);
  const scheme = txt?.scheme === "https" ? "https" : "http";
  return [{ name: plain(txt?.name), url: `${scheme}://${referer.address}:${port}`, games }];
}

export class Lan {
  /** Where the announced server is, for others on the first of this machine's networks. */
  url: string | undefined;
  /** One for each network that this machine is on: a socket sends its multicast to only one. */
  private readonly responders: InstanceType<typeof bonjourService.Bonjour>[];
  private readonly id = randomBytes(4).toString("hex");
  private searches: Browser[][] = [];
  private searchedAtMs = Number.NEGATIVE_INFINITY;

  constructor(onError: (error: unknown) => void) {
    this.responders = lanAddresses().map((address) => {
      // The options go on to the multicast socket, which the library's types leave out.
      const options = { interface: address, bind: "0.0.0.0", port: 5353 };
      const responder = new bonjourService.Bonjour(options, onError);
      const socket: unknown = Reflect.get(responder, "server")?.mdns;
      if (socket instanceof EventEmitter) socket.on("error", onError);
      return responder;
    });
  }

  announce(scheme: "http" | "https", port: number, games: readonly string[]): void {
    [this.url] = lanAddresses().map((address) => `${scheme}://${address}:${port}`);
    const txt = { name: hostname().slice(0, 63), games: games.join(",").slice(0, 200), id: this.id, scheme };
    // A host name of its own keeps this from clashing with the system's responder.
    const name = `trifulca-${this.id}`;
    for (const responder of this.responders) {
      responder.publish({
        name,
        host: `${name}.local`,
        type: SERVICE,
        port,
        txt,
        probe: false,
        disableIPv6: true,
      });
    }
  }

  /** The other servers heard of lately. It asks the network again when due, so answers show in a later call. */
  servers(): LanServer[] {
    const nowMs = performance.now();
    const ageMs = nowMs - this.searchedAtMs;
    if (ageMs > SEARCH_EVERY_MS) {
      this.searchedAtMs = nowMs;
      this.searches.push(this.responders.map((responder) => responder.find({ type: SERVICE })));
      const kept = ageMs > 3 * SEARCH_EVERY_MS ? 1 : 2;
      for (const browser of this.searches.splice(0, this.searches.length - kept).flat()) browser.stop();
    } else {
      for (const browser of ageMs > 500 ? (this.searches.at(-1) ?? []) : []) browser.update();
    }
    const others = this.searches
      .flat()
      .flatMap(({ services }) => services)
      .filter(({ txt }) => txt?.id !== this.id);
    const once = new Map(others.map((service) => [service.fqdn, service]));
    return [...once.values()]
      .slice(0, MOST_SERVERS)
      .flatMap(describe)
      .sort((a, b) => a.url.localeCompare(b.url));
  }

  async close(): Promise<void> {
    for (const browser of this.searches.flat()) browser.stop();
    this.searches = [];
    for (const responder of this.responders) {
      await new Promise((resolve) => responder.unpublishAll(resolve));
      responder.destroy();
    }
  }
}
