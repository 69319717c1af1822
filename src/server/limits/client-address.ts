/** The one place that says where a request comes from. */
import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import type { FastifyInstance } from "fastify";
import ipaddr from "ipaddr.js";

declare module "fastify" {
  interface FastifyRequest {
    /** See `ClientAddresses.of`. Use it in place of `ip`. */
    readonly address: string;
  }
}

type Ip = ipaddr.IPv4 | ipaddr.IPv6;
type Range = [Ip, number];

/** What a request needs to have, be it for a page or for a socket. */
export interface Arrival {
  readonly headers: IncomingHttpHeaders;
  readonly socket: { readonly remoteAddress?: string };
}

const LOOPBACK = ["127.0.0.0/8", "::1/128"];
const NAMED_RANGES = new Map([
  ["loopback", LOOPBACK],
  ["private", ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"]],
]);
/** For a socket that was gone before it could be asked. */
const UNKNOWN = "unknown";

/** Some proxies write a port after the address. */
function parseIp(text = ""): Ip | undefined {
  const [, bracketed, dotted] = /^(?:\[(.*)\]|([\d.]+))(?::\d+)?$/.exec(text.trim()) ?? [];
  const [bare = ""] = (bracketed ?? dotted ?? text.trim()).split("%");
  return isIP(bare) ? ipaddr.process(bare) : undefined;
}

function parseRange(text: string): Range {
  const [address = "", length, ...more] = text.split("/");
  const ip = isIP(address) ? parseIp(address) : undefined;
  const written = address.includes(":") ? 128 : 32;
  // The first 96 bits of an IPv4-mapped address are not part of the IPv4 address.
  const hostBits = length === undefined ? 0 : written - Number(/^\d+$/.exec(length)?.[0]);
  const bits = (ip?.kind() === "ipv4" ? 32 : 128) - hostBits;
  if (ip && more.length === 0 && hostBits >= 0 && bits >= 0) return [ip, bits];
  throw new Error(
    `The proxy "${text.slice(0, 60)}" must be an IP address, a range such as 10.0.0.0/8, "loopback" or "private".`,
  );
}

function keyOf(ip: Ip): string {
  if (ip instanceof ipaddr.IPv4 || ip.range() === "loopback") return ip.toString();
  return `${new ipaddr.IPv6([...ip.parts.slice(0, 4), 0, 0, 0, 0])}/64`;
}

/**
 * The form in which addresses are compared, or undefined for text that is none. An IPv4-mapped address is the IPv4 one,
 * and an IPv6 address is its /64, all of which one household holds. The form of a form is itself.
 */
export function addressKey(text: string | undefined): string | undefined {
  const ip = parseIp(text?.replace(/^(.*:.*)\/64$/, "$1"));
  return ip && keyOf(ip);
}

export class ClientAddresses {
  private readonly proxies: readonly Range[];

  /** Each entry may list several, with commas. It throws on one that is malformed. */
  constructor(trustProxy: readonly string[] = []) {
    const entries = trustProxy.flatMap((each) => each.split(/[\s,]+/)).filter(Boolean);
    this.proxies = entries.flatMap((each) => NAMED_RANGES.get(each.toLowerCase()) ?? [each]).map(parseRange);
  }

  /** Whether the X-Forwarded headers of a peer at this IP address are believed. */
  readonly isProxy = (peer: string | undefined): boolean => {
    const ip = this.proxies.length > 0 ? parseIp(peer) : undefined;
    return ip !== undefined && this.trusts(ip);
  };

  /**
   * The client's address, as `addressKey` gives it. X-Forwarded-For is read from its end, and only as far back as
   * trusted proxies wrote it, so a client cannot choose its own.
   */
  of({ socket, headers }: Arrival): string {
    let ip = parseIp(socket.remoteAddress);
    if (!ip) return UNKNOWN;
    const hops = this.trusts(ip) ? String(headers["x-forwarded-for"] ?? "").split(",") : [];
    for (const hop of hops.reverse()) {
      const earlier = parseIp(hop);
      ip = earlier ?? ip;
      if (!earlier || !this.trusts(earlier)) break;
    }
    return keyOf(ip);
  }

  /** Whether no limit by address holds for it. Behind a proxy, strangers' requests come over loopback too. */
  isExempt(address: string): boolean {
    return this.proxies.length === 0 && (address === "::1" || address.startsWith("127."));
  }

  /** Gives each of `app`'s requests its `address`. */
  decorate(app: FastifyInstance): void {
    const addresses = this;
    app.decorateRequest("address", {
      getter() {
        return addresses.of(this.raw);
      },
    });
  }

  private trusts(ip: Ip): boolean {
    return this.proxies.some(([first, bits]) => first.kind() === ip.kind() && ip.match(first, bits));
  }
}
