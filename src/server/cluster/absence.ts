import { SENT_BACK } from "../../protocol/sent-back.ts";
import type { Rooms } from "../rooms.ts";
import type { Cluster } from "./cluster.ts";
import { LEASE_MS } from "./hub.ts";

/** A node may have last renewed its card a good while before it fell silent. */
const SILENT_MS = LEASE_MS - 2000;

/**
 * Returns what to call before each tick. A node that was frozen or cut off for a whole lease has been taken for dead,
 * and its players were told that their matches count for nobody. This ends those before their leaving can be a loss.
 */
export function absenceCheck(cluster: Pick<Cluster, "renewedAtMs">, rooms: Rooms): (nowMs: number) => void {
  let checkedAtMs = performance.now();
  return (nowMs) => {
    const wasFrozen = nowMs - checkedAtMs >= SILENT_MS;
    checkedAtMs = nowMs;
    if (nowMs - cluster.renewedAtMs < LEASE_MS) return;
    for (const room of rooms.all()) {
      if (!room.hasMatchToFinish) continue;
      // Where only Redis is away, the players are still heard.
      if (wasFrozen || [...room.host.members].every(({ session }) => session.silenceMs(nowMs) >= SILENT_MS))
        rooms.close(room, SENT_BACK.lost);
    }
  };
}
