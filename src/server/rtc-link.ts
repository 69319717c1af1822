import { lookup } from "node:dns/promises";
import { MAX_DATAGRAM_BYTES } from "../transport/link.ts";
import type { LinkPort } from "../transport/session.ts";
import { messageOf } from "../wire/message-of.ts";
import { openChannel } from "./data-channel.ts";
import type { Attach } from "./metered-link.ts";
import { Refused } from "./refused.ts";

type Library = typeof import("node-datachannel");

export interface RtcOptions {
  readonly host: string;
  readonly port: number;
  /** `host` or `host:port`: where players reach this server's UDP port, if that is not one of its own addresses. */
  readonly publicAddress: string | undefined;
  /** `host` or `host:port` of a STUN server, from which to learn that address instead. */
  readonly stun: string | undefined;
}

interface Endpoint {
  readonly address: string;
  readonly port: number;
}

const STUN_PORT = 3478;
const GATHER_WITHIN_MS = 3000;
/** Lets a last packet, which says why the session ended, leave before the channel goes. */
const LINGER_MS = 100;
const ANY_ADDRESS = ["0.0.0.0", "::"];

async function resolveEndpoint(what: string, text: string, defaultPort: number): Promise<Endpoint> {
  const bracketed = text.split(":").length > 2 && !text.startsWith("[") ? `[${text}]` : text;
  // A scheme with no port of its own keeps any that is given.
  const url = URL.canParse(`udp://${bracketed}`) ? new URL(`udp://${bracketed}`) : undefined;
  if (!url?.hostname || url.pathname) throw new Error(`${what} "${text}" must be a host or host:port.`);
  const { address } = await lookup(url.hostname.replace(/^\[|\]$/g, "")).catch((cause: unknown) => {
    throw new Error(`${what} "${text}" is not a known host name.`, { cause });
  });
  return { address, port: Number(url.port || defaultPort) };
}

/** WebRTC data channels, all on one UDP port. */
export class RtcLinks {
  private readonly library: Library;
  private readonly options: RtcOptions;
  private readonly endpoints: { readonly outside?: Endpoint; readonly stun?: Endpoint };

  private constructor(library: Library, options: RtcOptions, endpoints: RtcLinks["endpoints"]) {
    this.library = library;
    this.options = options;
    this.endpoints = endpoints;
  }

  /** Resolves to an error if the library has no build for this machine; play then stays on WebSocket. */
  static async load(options: RtcOptions): Promise<RtcLinks | Error> {
    const { publicAddress, stun, port } = options;
    const endpoints = {
      outside: publicAddress ? await resolveEndpoint("The public address", publicAddress, port) : undefined,
      stun: stun
        ? await resolveEndpoint("The STUN server", stun.replace(/^stun:/, ""), STUN_PORT)
        : undefined,
    };
    return import("node-datachannel").then(
      (library) => new RtcLinks(library, options, endpoints),
      (cause: unknown) => new Error("node-datachannel did not load", { cause }),
    );
  }

  /** Adds a link for an offer, and returns the answer. The link ends as any does if it never opens. */
  async answer(offer: string, attach: Attach): Promise<string> {
    const { host, port } = this.options;
    const { stun } = this.endpoints;
    const peer = new this.library.PeerConnection("client", {
      iceServers: stun ? [{ hostname: stun.address, port: stun.port }] : [],
      enableIceUdpMux: true,
      portRangeBegin: port,
      portRangeEnd: port,
      disableAutoNegotiation: true,
      maxMessageSize: MAX_DATAGRAM_BYTES,
      ...(ANY_ADDRESS.includes(host) ? {} : { bindAddress: host }),
    });
    const gathered = new Promise<void>((resolve) => {
      peer.onGatheringStateChange((state) => state === "complete" && resolve());
      setTimeout(resolve, GATHER_WITHIN_MS).unref();
    });
    const lost = { cause: "lost", reason: "The data channel closed." } as const;
    const channel = openChannel(peer, {
      receive: (packet) => link.receive(packet, performance.now()),
      closed: () => link.end(lost),
    });
    const close = (): unknown => setTimeout(channel.close, LINGER_MS);
    const link: LinkPort = attach({ kind: "rtc", reliable: false, send: channel.send, close });
    try {
      // Without the client's candidates the server only answers, and never sends to an address that it was told.
      peer.setRemoteDescription(offer.replace(/^.*candidate.*\r?\n?/gim, ""), "offer");
      peer.setLocalDescription("answer");
      await gathered;
      const sdp = peer.localDescription()?.sdp;
      if (sdp) return this.withPublicCandidate(sdp);
      throw new Error("it was given up");
    } catch (error) {
      link.end(lost);
      throw new Refused(400, `No data channel could be made: ${messageOf(error)}`);
    }
  }

  private withPublicCandidate(sdp: string): string {
    if (!this.endpoints.outside) return sdp;
    const { address, port } = this.endpoints.outside;
    return sdp.replace(
      /^a=mid:.*\r\n/m,
      (line) => `${line}a=candidate:99 1 UDP 2130706431 ${address} ${port} typ host\r\n`,
    );
  }
}
