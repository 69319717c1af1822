/** Where players reach a node, and what a page must be allowed in order to get there. */
import { lanAddresses } from "../lan.ts";

/** More origins than this would make a header that some proxies refuse. */
const MOST_NAMED_ORIGINS = 16;

/** A path is kept, for a proxy that tells nodes apart by it. */
export function parseNodeUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname) {
    throw new Error(
      "--node-url must be an address such as https://node1.example.com or https://example.com/node1.",
    );
  }
  return url.href.replace(/\/?$/, "/");
}

/** `own` is the server's address as it prints it, and `host` what it listens on. */
export function defaultNodeUrl(own: string, host: string, publicAddress: string | undefined): string {
  const url = new URL(own);
  const outside = publicAddress?.replace(/^(\[.*\]|[^:]*):\d+$/, "$1").replace(/^[^[].*:.*$|^:.*/, "[$&]");
  const [nearby] = ["0.0.0.0", "::"].includes(host) ? lanAddresses() : [];
  url.hostname = outside ?? nearby ?? url.hostname;
  return url.href;
}

/** The sources for a Content-Security-Policy's `connect-src`, whose grammar has no place for some hosts. */
export function connectSources(urls: readonly string[]): string[] {
  const origins = [...new Set(urls.map((url) => new URL(url).origin))];
  const sources = origins.map((origin) =>
    origins.length <= MOST_NAMED_ORIGINS && /^https?:\/\/[a-z\d.:-]+$/.test(origin)
      ? origin
      : new URL(origin).protocol,
  );
  return [...new Set(sources)].flatMap((source) => [source, source.replace(/^http/, "ws")]);
}

/** Whether a browser would refuse to connect from this page to that node. */
export function isMixedContent(pageOrigin: string | undefined, nodeUrl: string): boolean {
  const { protocol, hostname } = new URL(nodeUrl);
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
  return pageOrigin?.startsWith("https:") === true && protocol === "http:" && !isLoopback;
}
