import type { Point } from "../split/cells.ts";
import type { Bindings } from "./bindings.ts";
import type { Scheme } from "./controls.ts";
import { connectedPads, type Pad } from "./gamepad.ts";
import { Keyboard } from "./keyboard.ts";
import { type Device, LocalSeats } from "./local-seats.ts";
import { isDirection, keyPress, type MenuPress, PadPresses } from "./menu-press.ts";
import { Mouse, mouseCode } from "./mouse.ts";
import { readControls } from "./read-controls.ts";
import { TouchControls } from "./touch-controls.ts";

/** After this long with no sample, as between matches, earlier taps no longer count. */
const STALE_MS = 250;
const POLL_MS = 8;

/** Keys that are typed into a field, or that work the network overlay, are not ours. */
function isForPage({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof HTMLElement) || code === "Escape") return false;
  if (target.closest(".tf-net input, textarea, [contenteditable]")) return true;
  if (target.closest(".tf-net, .tf-menu-button")) return code === "Enter" || code === "Space";
  // The keys that work an open list belong to it.
  if (target instanceof HTMLOptionElement) return true;
  const isField =
    target instanceof HTMLInputElement && !/^(range|checkbox|radio|button|submit)$/.test(target.type);
  return isField && !target.readOnly && code !== "ArrowUp" && code !== "ArrowDown";
}

/** The page's keyboard, mouse, gamepads and touch screen. It reads each seat's input, and reports presses to menus. */
export class Devices {
  readonly bindings: Bindings;
  readonly touch: TouchControls;
  readonly seats = new LocalSeats(() => this.builtIn);
  /** Whether a finger was the last to be used, or is likely to be the first. */
  prefersTouch = matchMedia("(pointer: coarse)").matches;
  /** Whether the last press was on a gamepad. */
  prefersPad = false;
  onPress: (press: MenuPress) => void = () => {};
  /** Where in the window a seat aims from with the mouse. */
  aimOrigin: (seat: number) => Point | undefined = () => ({ x: innerWidth / 2, y: innerHeight / 2 });
  /** While it is set, it gets every key and gamepad control in place of `onPress`. */
  capture: ((code: string, device: "keys" | "pad") => void) | undefined;
  private readonly settings: { readonly deadZone: number };
  private readonly keyboard = new Keyboard();
  private readonly mouse = new Mouse((code, down) => this.keyboard.set(code, down));
  private readonly padPresses = new Map<number, PadPresses>();
  /** Buttons that were down in a menu. They do not play until they have been let go. */
  private readonly spent = new Map<number, Pad["pressed"]>();
  private pads: readonly Pad[] = [];
  private inMenu = true;
  private repeating: string | undefined;
  private sampledAtMs = 0;
  private polledAtMs = 0;

  constructor(bindings: Bindings, settings: { readonly deadZone: number }) {
    this.bindings = bindings;
    this.settings = settings;
    this.touch = new TouchControls(bindings.controls);
    addEventListener("keydown", (event) => this.keyDown(event));
    addEventListener("keyup", (event) => {
      this.keyboard.set(event.code, false);
      // Firefox clicks the focused button here, which the menu has done already.
      if (event.code === "Space" && !isForPage(event)) event.preventDefault();
    });
    // A key that is let go in another window sends us nothing.
    addEventListener("blur", () => this.keyboard.releaseAll());
    addEventListener("pointerdown", ({ pointerType }) => {
      if (pointerType !== "touch") return;
      this.prefersTouch = true;
      if (this.seats.count <= 1) this.mouse.pixel = undefined;
      if (!this.inMenu) this.seats.use("touch");
    });
    if (bindings.usesMouse) this.listenToMouse();
  }

  private get builtIn(): Device[] {
    if (this.prefersTouch) return ["touch"];
    return this.bindings.sharesKeyboard ? ["right", "left"] : ["right"];
  }

  /** Says whether a menu has the devices. Game input is neutral while one does. */
  setInMenu(inMenu: boolean): void {
    if (inMenu !== this.inMenu) {
      this.repeating = undefined;
      for (const presses of this.padPresses.values()) presses.stopRepeating();
    }
    this.inMenu = inMenu;
    const { seats } = this;
    this.touch.show(!inMenu && (seats.count === 1 ? this.prefersTouch : seats.seatOf("touch") !== undefined));
  }

  schemeOf(device: Device): Scheme | undefined {
    if (typeof device === "number") return "pad";
    if (device === "touch") return undefined;
    return this.seats.seatOf("left") === undefined ? "alone" : device;
  }

  /** Call it often: gamepads send no events. */
  poll(nowMs: number): void {
    if (nowMs - this.polledAtMs < POLL_MS) return;
    this.polledAtMs = nowMs;
    const pads = connectedPads();
    this.seats.setPads(pads);
    for (const pad of pads) {
      const { index, pressed } = pad;
      const spent = this.spent.get(index) ?? [];
      this.spent.set(index, this.inMenu ? pressed : spent.filter((button) => pressed.includes(button)));
      const reader = this.padPresses.get(index) ?? new PadPresses();
      this.padPresses.set(index, reader);
      const presses = reader.read(pad, nowMs);
      if (!this.capture) for (const press of presses) this.report(press);
      else if (reader.fresh[0]) {
        reader.stopRepeating();
        this.capture(reader.fresh[0], "pad");
      }
    }
  }

  /** What a seat holds in this tick. Ask for the page's seats in order, from `index` 0. */
  read(index: number, seat: number): Record<string, unknown> {
    if (index === 0) this.sample();
    if (this.inMenu) return {};
    const { keyboard, seats } = this;
    const device = seats.deviceOf(seat);
    const isAlone = seats.count <= 1;
    const scheme = isAlone
      ? "alone"
      : device === "left" || device === "right"
        ? this.schemeOf(device)
        : undefined;
    return readControls(this.bindings, {
      keys: scheme && { keyboard, scheme },
      mouse: this.mouse.pixel && this.mouse.tiltFrom(this.aimOrigin(seat)),
      pads: this.pads.filter((pad) => isAlone || pad.index === device),
      touch: isAlone || device === "touch" ? this.touch : undefined,
      deadZone: this.settings.deadZone,
    });
  }

  private sample(): void {
    const isStale = performance.now() - this.sampledAtMs > STALE_MS;
    this.sampledAtMs = performance.now();
    for (const keys of [this.keyboard, this.touch.buttons]) {
      if (isStale) keys.settle();
      keys.sample();
    }
    this.pads = connectedPads().map((pad) => ({
      ...pad,
      pressed: pad.pressed.filter((button) => !this.spent.get(pad.index)?.includes(button)),
    }));
  }

  private report(press: MenuPress): void {
    this.prefersTouch = false;
    this.prefersPad = typeof press.device === "number";
    if (this.prefersPad && this.seats.count <= 1) this.mouse.pixel = undefined;
    this.onPress(press);
  }

  private listenToMouse(): void {
    const plays = ({ target }: Event): boolean =>
      !this.inMenu &&
      target instanceof Element &&
      target.closest(".tf-view") !== null &&
      target.closest("button, a, input, select, textarea") === null;
    for (const type of ["pointerdown", "pointermove", "pointerup"] as const) {
      addEventListener(type, (event) => {
        if (event.pointerType !== "touch") this.mouse.hear(event, plays(event));
      });
    }
    addEventListener("contextmenu", (event) => {
      if (this.capture || plays(event)) event.preventDefault();
    });
    // A whole click is taken, so that what lies under it is not pressed. One that a key made has no `detail`.
    const offer = (event: MouseEvent): void => {
      const code = mouseCode(event);
      if (!this.capture || !code || this.prefersTouch || (event.type === "click" && event.detail === 0))
        return;
      event.stopPropagation();
      this.capture(code, "keys");
    };
    for (const type of ["click", "auxclick"] as const) addEventListener(type, offer, { capture: true });
  }

  private keyDown(event: KeyboardEvent): void {
    const { code, repeat } = event;
    if (this.capture) {
      event.preventDefault();
      if (!repeat) this.capture(code, "keys");
      return;
    }
    if (isForPage(event)) return;
    const { seats } = this;
    const press = keyPress(this.bindings, code, seats.count > 1 && seats.seatOf("left") !== undefined);
    if (!press) return;
    event.preventDefault();
    // A direction that is held as a menu closes should count, but not the key that closed it.
    if (isDirection(press.action) || !(this.inMenu || repeat)) this.keyboard.set(code, true);
    if (!repeat) this.repeating = isDirection(press.action) ? code : undefined;
    if (!repeat || code === this.repeating) this.report(press);
  }
}
