import { buttonElement, element } from "trifulca/client";
import type { Room } from "./room.ts";

/** The room's link, to copy. An offline room has none. */
export function invitation(room: Room): HTMLElement | undefined {
  if (!room.invitation) return undefined;
  const { url, code, reachable } = room.invitation;
  const link = element("input", "");
  Object.assign(link, { value: url, readOnly: true, ariaLabel: "Link to this room", tabIndex: -1 });
  link.addEventListener("focus", () => link.select());
  const copy = buttonElement(
    "Copy link",
    async () => {
      const copied = await room.copyInvitation();
      if (!copied) link.select();
      copy.textContent = copied ? "Copied" : "Press Ctrl+C";
    },
    "brawl-chip",
  );
  const advice = reachable ? "invite a friend" : "serve with --lan to invite";
  return element(
    "div",
    "brawl-invitation",
    element("div", "", element("small", "", `Room ${code}: ${advice}`), link),
    copy,
  );
}
