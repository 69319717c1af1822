/** What the engine shows while loading, at the start of a match, and when something has gone wrong. */
import type { RoomStatus } from "../../protocol/room-messages.ts";
import type { Progress } from "../api.ts";
import { buttonElement, element } from "../dom.ts";
import type { Visit } from "../visit.ts";
import type { Panel } from "./shell.ts";
import { keyHelp, spinner } from "./widgets.ts";

export function busyToast(text: string): Panel {
  return {
    root: Object.assign(element("div", "tf-toast", spinner(), text), { role: "status" }),
    isNotice: true,
  };
}

/** Who has lost their link in a running match, in words, or undefined if nobody has. */
export function absence({ seats, yours }: RoomStatus): string | undefined {
  const away = seats.filter(({ seat, bot, connected }) => !bot && !connected && !yours.includes(seat));
  if (away.length > 1) return `${away.length} players are away, and may come back`;
  return away[0] && `\u2068${away[0].name}\u2069 is away, and may come back`;
}

/** The local players' keys. Those whose keys are alike share a row, which is named unless it is everyone's. */
export function hintToast({ parts: { devices } }: Visit, { yours, seats }: RoomStatus): Panel {
  const rows = new Map<string, { line: HTMLElement; names: string[] }>();
  for (const seat of devices.bindings.controls.length > 0 ? yours : []) {
    const device = devices.seats.deviceOf(seat);
    const scheme = device === undefined ? undefined : devices.schemeOf(device);
    if (device !== undefined && !scheme) continue;
    const line = scheme
      ? keyHelp(devices.bindings, scheme)
      : element("div", "tf-keys", "Press a button on a gamepad");
    const row = rows.get(line.innerHTML) ?? { line, names: [] };
    rows.set(line.innerHTML, row);
    row.names.push(`\u2068${seats.find((each) => each.seat === seat)?.name ?? ""}\u2069`);
  }
  const lines = [...rows.values()].map(({ line, names }) => {
    if (names.length < yours.length) line.prepend(element("b", "", names.join(", ")));
    return line;
  });
  const root = element("div", "tf-toast tf-hint", ...lines, yours.length === 0 && "You are watching");
  root.hidden = !root.hasChildNodes();
  return { root, isNotice: true };
}

export function loadingPanel(title: string): Panel & { setProgress(progress: Progress): void } {
  const bar = Object.assign(element("progress", ""), { ariaLabel: `Loading ${title}` });
  const amount = element("p", "", "Loading");
  const kilobytes = (bytes: number): string => Math.ceil(bytes / 1000).toLocaleString("en");
  return {
    root: element("section", "tf-loading", element("div", "tf-logo", title), bar, amount),
    setProgress({ receivedBytes, requestedBytes }) {
      Object.assign(bar, { max: Math.max(1, requestedBytes), value: receivedBytes });
      amount.textContent = `Loading ${kilobytes(receivedBytes)} of ${kilobytes(requestedBytes)} kB`;
    },
  };
}

/** `toTitle` is left out where the game cannot show its title. */
export function failurePanel(message: string, toTitle?: () => void, heading = "Unable to play"): Panel {
  const actions = element(
    "div",
    "tf-row",
    buttonElement("Reload", () => location.reload(), "tf-main"),
    toTitle ? buttonElement("Title screen", toTitle) : buttonElement("Lobby", () => location.assign("/")),
  );
  const text = Object.assign(element("p", "", message), { role: "alert" });
  return {
    root: element("section", "tf-panel", element("h1", "", heading), text, actions),
    settleMs: 800,
  };
}
