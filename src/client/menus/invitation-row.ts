import { buttonElement, element } from "../dom.ts";
import type { SetupRoom } from "../setup-room.ts";

/** The room's link with a button that copies it, for a set-up screen. An offline room has none. */
export function invitationRow(
  room: Pick<SetupRoom, "invitation" | "copyInvitation">,
): HTMLElement | undefined {
  const { invitation } = room;
  if (!invitation) return undefined;
  const field = element("input", "");
  Object.assign(field, {
    value: invitation.url,
    readOnly: true,
    ariaLabel: "Link to this room",
    tabIndex: -1,
  });
  field.addEventListener("focus", () => field.select());
  const copy = buttonElement("Copy link", async () => {
    const copied = await room.copyInvitation();
    if (!copied) field.select();
    copy.textContent = copied ? "Copied" : "Press Ctrl+C";
  });
  const advice = invitation.reachable
    ? "Send this link to a friend."
    : "Open this link in another window. To let in other machines, start the server with --lan.";
  return element("div", "tf-invitation", element("div", "tf-row", field, copy), element("small", "", advice));
}
