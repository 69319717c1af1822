/** The network of one session, in namespaces of its own, with a count of every packet that crosses it. */
import { readFileSync } from "node:fs";
import { privateNetwork, SERVER_IP } from "../../test/live/network.fixture.ts";

export type LinkName = "loopback" | "10 Mbit/s";

/** The least of each class of size, as Wireshark has them: in bytes, with an Ethernet header. */
export const SIZE_CLASSES = [40, 80, 160, 320, 640, 1280];
const ETHERNET_HEADER_BYTES = 14;

export class Wire {
  readonly serverIp: string;
  readonly serverPrefix: readonly string[];
  readonly browserNamespace: string;
  private readonly network = privateNetwork();
  private readonly isLoopback: boolean;

  constructor(link: LinkName) {
    const { server, client } = this.network;
    this.isLoopback = link === "loopback";
    this.serverIp = this.isLoopback ? "127.0.0.1" : SERVER_IP;
    this.serverPrefix = server.prefix;
    this.browserNamespace = (this.isLoopback ? server : client).name;
    if (this.isLoopback) return;
    for (const end of [server, client])
      end.run("tc qdisc add dev cable root tbf rate 10mbit burst 3028 latency 200ms".split(" "));
  }

  /** Both ways, so far. `serverPid` is any process in the server's namespace. */
  packets(serverPid: number): number {
    const line = new RegExp(`^ *${this.isLoopback ? "lo" : "cable"}:(.*)`, "m");
    const counts =
      line
        .exec(readFileSync(`/proc/${serverPid}/net/dev`, "utf8"))?.[1]
        ?.trim()
        .split(/ +/) ?? [];
    // On loopback each packet is both sent and received.
    return Number(counts[1]) + (this.isLoopback ? 0 : Number(counts[9]));
  }

  /** Starts the count that `sizes` reads. */
  countSizes(): void {
    const counters = SIZE_CLASSES.toReversed().map(
      (least) => `meta length >= ${least - ETHERNET_HEADER_BYTES} counter accept`,
    );
    const chain = (hook: string, device: string): string =>
      `chain ${hook}_sizes { type filter hook ${hook} priority 0; ${device} jump classes; }`;
    const chains = this.isLoopback
      ? [chain("input", "iifname lo")]
      : [chain("input", "iifname cable"), chain("output", "oifname cable")];
    const lines = ["table inet sizes {", "chain classes {", ...counters, "}", ...chains, "}", ""];
    this.network.server.run(["nft", "-f", "-"], lines.join("\n"));
  }

  /** For each of `SIZE_CLASSES`. */
  sizes(): Record<"packets" | "bytes", number>[] {
    const counted = this.network.server
      .run(["nft", "list", "ruleset"])
      .matchAll(/packets (\d+) bytes (\d+)/g);
    return Array.from(counted, ([, packets, bytes]) => ({
      packets: Number(packets),
      bytes: Number(bytes) + ETHERNET_HEADER_BYTES * Number(packets),
    })).reverse();
  }

  close(): void {
    this.network.close();
  }
}
