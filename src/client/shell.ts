import type { Guest } from "../room/guest.ts";
import { element } from "./dom.ts";
import { connectedPads, isPressed } from "./gamepad.ts";
import { busyToast, failurePanel, hintToast, type RoomFacts, resultsPanel, waitingPanel } from "./panels.ts";
import { SHELL_STYLE } from "./shell-style.ts";
import type { Frame } from "./view.ts";

/** The host sends at least one packet a second, even in a room that is only waiting. */
const SILENT_MS = 2000;

/** The page around a game's view. It shows one panel or notice at a time. */
export class Shell {
  readonly container = element("div", "tf-view");
  private readonly layer = element("div", "tf-shell");
  private shown: unknown;
  private startWasHeld = true;

  constructor() {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(SHELL_STYLE);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    this.layer.ariaLive = "polite";
    document.body.append(this.container, this.layer);
    // The main button is not given focus, or a last press of Space in the match would click it.
    addEventListener("keydown", ({ code, target, repeat }) => {
      if (code === "Enter" && target === document.body && !repeat) this.pressMain();
    });
  }

  show(panel: HTMLElement): void {
    if (this.layer.firstElementChild?.classList.contains("tf-panel")) panel.classList.add("tf-still");
    this.layer.replaceChildren(panel);
  }

  /** The part of the window, from its top left corner, that the results leave free. */
  get uncovered(): Frame["uncovered"] {
    const { clientWidth: width, clientHeight: height } = this.container;
    const panel = this.layer.querySelector<HTMLElement>(".tf-results");
    if (!panel) return { width, height };
    return width > height ? { width: panel.offsetLeft, height } : { width, height: panel.offsetTop };
  }

  fail(message: string): void {
    this.show(failurePanel(message));
  }

  /** Shows what fits the guest's state. Call it every frame: it touches the page only after a change. */
  follow(
    { room, match, session }: Pick<Guest, "room" | "match" | "session">,
    facts: RoomFacts,
    nowMs: number,
  ): void {
    const held = room?.phase !== "playing" && isPressed(connectedPads(), "start");
    if (held && !this.startWasHeld) this.pressMain();
    this.startWasHeld = held;

    if (!room) this.showOnce("connecting", () => busyToast("Connecting"));
    else if (!session.active || session.silenceMs(nowMs) > SILENT_MS) {
      this.showOnce("reconnecting", () => busyToast("Connection lost. Reconnecting"));
    } else if (room.phase === "waiting") this.showOnce(room, () => waitingPanel(facts, room));
    else if (room.phase === "playing") this.showOnce(match, () => hintToast(facts, room));
    // The final state comes just after the result, and brings the summaries.
    else this.showOnce(JSON.stringify([room, match?.world.tick]), () => resultsPanel(facts, room));
  }

  private showOnce(key: unknown, make: () => HTMLElement): void {
    if (key === this.shown) return;
    this.shown = key;
    this.show(make());
  }

  private pressMain(): void {
    this.layer.querySelector<HTMLButtonElement>("button.tf-main")?.click();
  }
}
