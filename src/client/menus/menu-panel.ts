import { buttonElement, element, setText } from "../dom.ts";
import type { Visit } from "../visit.ts";
import { controlsPanel } from "./controls-panel.ts";
import { settingsPanel } from "./settings-panel.ts";
import type { Panel } from "./shell.ts";

/** What Escape opens in a room. */
export function menuPanel(visit: Visit): Panel {
  const { parts, client } = visit;
  const { shell } = parts;
  const heading = element(
    "h1",
    "",
    !visit.invitation && client.guest.room?.phase === "playing" ? "Paused" : "Menu",
  );
  const note = element("p", "");
  const toSetup = buttonElement("Back to set-up", () => {
    shell.closeDialogs();
    visit.ask({ type: "setup" });
  });
  const choices = element(
    "div",
    "tf-column",
    buttonElement("Resume", () => shell.back(), "tf-main tf-quiet"),
    buttonElement("Settings", () => shell.open(settingsPanel(parts))),
    parts.devices.bindings.controls.length > 0 &&
      buttonElement("Controls", () => shell.open(controlsPanel(parts))),
    toSetup,
    buttonElement("Leave", () => visit.page.leave()),
  );
  let shown: unknown = null;
  return {
    root: element(
      "section",
      "tf-panel tf-narrow",
      element("p", "tf-kicker", visit.place),
      heading,
      note,
      choices,
    ),
    update() {
      const { room } = client.guest;
      if (room === shown) return;
      shown = room;
      const isPlaying = room?.phase === "playing";
      const isAlone = room?.seats.every(({ seat, bot }) => bot || room.yours.includes(seat));
      toSetup.hidden = !(isPlaying && isAlone && room.yours.length > 0);
      const { game, content } = parts.loaded;
      const isAtStake = game.result && room && room.yours.length > 0 && !game.zones?.(content, room.options);
      const warning = `The match goes on while this is open.${isAtStake ? " Leaving forfeits it." : ""}`;
      setText(note, isPlaying && visit.invitation ? warning : "");
    },
  };
}
