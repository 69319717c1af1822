import { RateLimit } from "../room/rate-limit.ts";
import type { Link } from "../transport/link.ts";
import type { LinkPort, Session } from "../transport/session.ts";
import { countRefusal } from "./limits/refusals.ts";
import type { Traffic } from "./traffic.ts";

/** A client sends at most a few packets a tick, but a stalled link delivers many seconds of them at once. */
const PACKETS_PER_SECOND = 240;
const PACKET_BURST = 2000;

/** Adds a link to one client's session. */
export type Attach = (link: Link) => LinkPort;

/** Links that are added this way are counted in `traffic`, and closed if they flood. `wake` hears of all that happens on them. */
export function meteredAttach(session: Session, traffic: Traffic, wake: () => void): Attach {
  return (link) => {
    const totals = traffic.of[link.kind];
    const limit = new RateLimit(PACKETS_PER_SECOND, PACKET_BURST);
    const send: Link["send"] = (packet) => {
      totals.sentBytes += packet.length;
      totals.sentPackets++;
      link.send(packet);
    };
    const port = session.attach({ ...link, send, onLost: () => totals.lostPackets++ }, performance.now());
    wake();
    return {
      end(ending) {
        port.end(ending);
        wake();
      },
      receive(packet, nowMs) {
        wake();
        totals.receivedBytes += packet.length;
        totals.receivedPackets++;
        if (limit.allows(nowMs)) return port.receive(packet, nowMs);
        if (!session.ending) countRefusal("packets");
        port.end({
          cause: "refused",
          reason: `More than ${PACKETS_PER_SECOND} messages a second were sent.`,
        });
      },
    };
  };
}
