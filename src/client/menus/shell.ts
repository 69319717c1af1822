import { addStyle, buttonElement, element } from "../dom.ts";
import type { Devices } from "../input/devices.ts";
import type { MenuPress } from "../input/menu-press.ts";
import type { Frame, MenuCue } from "../view.ts";
import { focusFirst, navigate } from "./navigation.ts";
import { OVERLAY_STYLE } from "./overlay-style.ts";
import { SHELL_STYLE } from "./shell-style.ts";

/** A screen, a dialog or a notice. */
export interface Panel {
  readonly root: HTMLElement;
  /** A notice leaves the devices to the game. */
  readonly isNotice?: boolean;
  /** A view's own screen gets none of the engine's styles. */
  readonly isViews?: boolean;
  /** For so long after it appears, it ignores the buttons that play, which may still be being mashed. */
  readonly settleMs?: number;
  /** Called several times a tick. It must touch the page only after a change. */
  update?(): void;
  /** Gets each press first, and returns whether it used it. It also takes over the seating of devices. */
  press?(press: MenuPress): boolean;
  close?(): void;
}

/** The page around a game's view: one screen or notice, with a stack of dialogs over it. */
export class Shell {
  readonly container = element("div", "tf-view");
  onCue: (cue: MenuCue) => void = () => {};
  private readonly devices: Devices;
  private readonly layer = element("div", "tf-shell");
  private readonly veil = element("div", "tf-shell tf-veil");
  private readonly menuButton = buttonElement("", () => this.openMenu?.(), "tf-menu-button");
  private readonly dialogs: { readonly panel: Panel; readonly opener: Element | null }[] = [];
  private screen: Panel | undefined;
  private openMenu: (() => void) | undefined;
  private shownAtMs = 0;

  constructor(devices: Devices) {
    addStyle(SHELL_STYLE + OVERLAY_STYLE);
    this.devices = devices;
    devices.onPress = (press) => this.press(press);
    Object.assign(this.menuButton, {
      ariaLabel: "Menu",
      title: "Menu (Esc)",
      ariaHasPopup: "dialog",
      hidden: true,
    });
    document.body.append(this.container, devices.touch.root, this.layer, this.menuButton, this.veil);
    this.veil.addEventListener("click", ({ target }) => target === this.veil && this.back());
    for (const layer of [this.layer, this.veil]) {
      layer.addEventListener("input", () => this.onCue("change"));
      layer.addEventListener("click", ({ target }) => {
        if (target instanceof Element && target.closest("button:not(.tf-quiet), a")) this.onCue("confirm");
      });
    }
    addEventListener("pointerdown", () => document.documentElement.classList.remove("tf-steering"));
    addEventListener(
      "keydown",
      ({ code }) => code === "Tab" && document.documentElement.classList.add("tf-steering"),
    );
    this.arrange();
  }

  get hasDialog(): boolean {
    return this.dialogs.length > 0;
  }

  /** The part of the window, from its top left corner, that the results leave free. */
  get uncovered(): Frame["uncovered"] {
    const { clientWidth: width, clientHeight: height } = this.container;
    const panel = this.screen?.root;
    if (!panel?.classList.contains("tf-results")) return { width, height };
    return width > height ? { width: panel.offsetLeft, height } : { width, height: panel.offsetTop };
  }

  /** Says what Escape, Start and the menu button open. */
  setMenu(open: (() => void) | undefined): void {
    this.openMenu = open;
    this.menuButton.hidden = !open;
  }

  /** Puts something over the screen and under the dialogs. */
  addOverlay(overlay: HTMLElement): void {
    this.veil.before(overlay);
  }

  show(panel: Panel): void {
    this.screen?.close?.();
    this.screen = panel;
    this.shownAtMs = performance.now();
    this.layer.className = panel.isViews ? "tf-own" : "tf-shell";
    this.layer.replaceChildren(panel.root);
    panel.update?.();
    this.arrange();
    const takesFocus = panel.isViews ? panel.root.querySelector("[autofocus]") !== null : !panel.isNotice;
    if (takesFocus && !this.hasDialog) focusFirst(panel.root);
  }

  open(panel: Panel): void {
    Object.assign(panel.root, {
      role: "dialog",
      ariaModal: "true",
      ariaLabel: panel.root.querySelector("h1")?.textContent,
    });
    this.dialogs.push({ panel, opener: document.activeElement });
    panel.update?.();
    this.arrange();
    focusFirst(panel.root);
  }

  /** Closes the top dialog. */
  back(): void {
    this.closeTop();
    this.onCue("back");
  }

  closeDialogs(): void {
    while (this.hasDialog) this.closeTop();
  }

  update(): void {
    this.screen?.update?.();
    this.dialogs.at(-1)?.panel.update?.();
    this.devices.setInMenu(this.active !== undefined);
  }

  private get active(): Panel | undefined {
    return this.dialogs.at(-1)?.panel ?? (this.screen?.isNotice ? undefined : this.screen);
  }

  private closeTop(): void {
    const { panel, opener } = this.dialogs.pop() ?? {};
    panel?.close?.();
    this.arrange();
    // With the focus left on the menu's button, the keys would press it and not play.
    if (opener instanceof HTMLElement && this.active?.root.contains(opener)) opener.focus();
    else if (this.active && !this.active.isViews) focusFirst(this.active.root);
  }

  private arrange(): void {
    const top = this.dialogs.at(-1)?.panel.root;
    if (this.veil.firstChild !== (top ?? null)) this.veil.replaceChildren(top ?? "");
    this.veil.hidden = !top;
    for (const below of [this.container, this.layer, this.menuButton]) below.inert = top !== undefined;
    this.devices.setInMenu(this.active !== undefined);
  }

  private press(press: MenuPress): void {
    const { active, hasDialog } = this;
    const { action, device, plays } = press;
    if (!this.screen?.press) this.devices.seats.use(device);
    if (!active) {
      if (action === "escape" || action === "start") this.openMenu?.();
      return;
    }
    if (plays && performance.now() - this.shownAtMs < (active.settleMs ?? 0)) return;
    document.documentElement.classList.add("tf-steering");
    if (active.press?.(press) || action === undefined) return;
    if (action === "start" && hasDialog) this.closeDialogs();
    else if (action === "back" || action === "escape") {
      if (hasDialog) this.back();
      else if (action === "escape" || typeof device === "number") this.openMenu?.();
    } else if (navigate(active.root, action === "start" ? "confirm" : action)) this.onCue("move");
  }
}
