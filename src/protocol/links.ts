/** The HTTP requests that add a datagram link to a session, and the list of servers on the local network. */
import * as z from "zod/mini";

const token = z.string({ error: "The request needs the token from joining." });

/**
 * Both ends make this channel themselves, so that no message is spent on opening it.
 * Packets are dropped while `backlogBytes` are waiting: a late datagram is of no use.
 */
export const RTC_CHANNEL = { label: "game", id: 0, lifetimeMs: 20, backlogBytes: 4096 } as const;

export const RtcOffer = z.object({ token, sdp: z.string({ error: "The request needs an offer as sdp." }) });
export const RtcAnswer = z.object({ sdp: z.string() });

export const UdpRequest = z.object({ token });
/** `key` is 32 bytes in base64url. */
export const UdpTicket = z.object({ port: z.int(), id: z.int(), key: z.string() });
export type UdpTicket = z.infer<typeof UdpTicket>;

export const LanServer = z.object({
  name: z.string(),
  url: z.string(),
  games: z.array(z.string()),
});
export type LanServer = z.infer<typeof LanServer>;

/** `url` is the server's own on its local network. It has none, and lists no others, unless it announces itself. */
export const Nearby = z.object({ url: z.optional(z.string()), servers: z.array(LanServer) });
export type Nearby = z.infer<typeof Nearby>;
