/** What a page does as the servers of a cluster come and go. */
import type { RoomNode } from "../protocol/join.ts";
import { SENT_BACK_PARAMETER, sentBackKey } from "../protocol/sent-back.ts";
import { askAround } from "./node-watch.ts";
import { keep, kept } from "./storage.ts";

/** If a room has closed along with its node, goes to a lobby that is staying up. Where there is none, the page stays. */
export async function returnToLobby(node: RoomNode, reason: string): Promise<void> {
  const key = sentBackKey(reason);
  if (key === undefined) return;
  const { href, origin } = location;
  const answer = await askAround(node, origin, ({ hasLobby }) => hasLobby);
  // The player may have gone on to the title meanwhile.
  if (answer && location.href === href) location.replace(`${answer.origin}/?${SENT_BACK_PARAMETER}=${key}`);
}

/** A page's policy names the nodes that there were when it loaded. One that is sent to a newer node loads again, once. */
export function reloadForNewNodes(): void {
  addEventListener("securitypolicyviolation", ({ blockedURI }) => {
    if (
      !/\/(api\/seats|socket\?node=\w+)$/.test(blockedURI) ||
      kept("sessionStorage", "reloadedFor") === blockedURI
    )
      return;
    keep("sessionStorage", "reloadedFor", blockedURI);
    if (kept("sessionStorage", "reloadedFor") === blockedURI) location.reload();
  });
}
