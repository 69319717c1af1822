/** A datagram never grows past this, so that no path has to split it. */
export const MAX_DATAGRAM_BYTES = 1150;

export type LinkKind = "ws" | "rtc" | "udp" | "memory";

/** About what the layers below add to each packet. For a game's small packets it is most of the load. */
export const FRAMING_BYTES: Readonly<Record<LinkKind, number>> = { ws: 55, rtc: 120, udp: 49, memory: 0 };

/** One way to reach the other end. Whoever owns the socket supplies it, and feeds in what arrives. */
export interface Link {
  readonly kind: LinkKind;
  /** Whether every packet arrives, once and in order. */
  readonly reliable: boolean;
  /** Whether `send` is done with a packet when it returns, so that its memory may be used again. */
  readonly copies?: boolean;
  /** Must not throw, even while the socket is closing. */
  send(packet: Uint8Array<ArrayBuffer>): void;
  /** Called once, when the link is of no more use. */
  close(ending: Ending): void;
  /** Hears of each packet that the other end reports missing. */
  readonly onLost?: () => void;
}

/** Why a connection or a session ended. */
export interface Ending {
  /** `closed` on purpose by either end, `lost` to silence or a broken socket, or `refused` for bad bytes. */
  readonly cause: "closed" | "lost" | "refused";
  /** A sentence fit to show a player. */
  readonly reason: string;
}

/** A link within one page cannot be lost. Its silence means only that the machine was asleep or busy. */
export function isLocal({ kind }: Link): boolean {
  return kind === "memory";
}
