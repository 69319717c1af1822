import type { LinkKind } from "../transport/link.ts";

/** What has passed over every link of one kind. Bytes are payload. */
export class LinkTraffic {
  sentBytes = 0;
  receivedBytes = 0;
  sentPackets = 0;
  receivedPackets = 0;
  /** Of those sent, the ones that a client reported missing. */
  lostPackets = 0;
}

export const SERVED_LINKS = ["ws", "rtc", "udp"] as const;

export class Traffic {
  readonly of: Readonly<Record<LinkKind, LinkTraffic>> = {
    ws: new LinkTraffic(),
    rtc: new LinkTraffic(),
    udp: new LinkTraffic(),
    memory: new LinkTraffic(),
  };

  total(count: keyof LinkTraffic): number {
    return Object.values(this.of).reduce((sum, each) => sum + each[count], 0);
  }
}
