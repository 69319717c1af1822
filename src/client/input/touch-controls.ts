import { element } from "../dom.ts";
import type { Control } from "./controls.ts";
import { FloatingStick } from "./floating-stick.ts";
import { CENTRE, type Tilt } from "./gamepad.ts";
import { Keyboard } from "./keyboard.ts";

/** A floating stick for the left thumb and buttons for the right, which may slide from one to the next. */
export class TouchControls {
  readonly root: HTMLElement;
  /** Each button is named for its control. */
  readonly buttons = new Keyboard();
  private readonly knob = element("div", "tf-knob");
  private readonly base = element("div", "tf-stick", this.knob);
  private readonly faces = new Map<string, HTMLElement>();
  /** The button under each finger that is not on the stick. */
  private readonly fingers = new Map<number, string | undefined>();
  private thumb: { readonly id: number; readonly stick: FloatingStick } | undefined;

  constructor(controls: readonly Control[]) {
    const shown = controls.filter(({ touch }) => touch);
    for (const { name, kind, label } of shown) {
      if (kind === "button") this.faces.set(name, element("div", "tf-touch-button", label));
    }
    this.base.hidden = shown.every(({ kind }) => kind === "button");
    const root = element(
      "div",
      "tf-touch",
      this.base,
      element("div", "tf-touch-buttons", ...this.faces.values()),
    );
    this.root = root;
    root.hidden = true;
    root.ariaHidden = "true";
    root.addEventListener("pointerdown", (event) => this.down(event));
    root.addEventListener("pointermove", (event) => this.move(event));
    root.addEventListener("pointerup", ({ pointerId }) => this.lift(pointerId));
    root.addEventListener("pointercancel", ({ pointerId }) => this.lift(pointerId));
    // Safari zooms and shows its magnifier whatever `touch-action` says.
    for (const type of ["touchstart", "contextmenu"]) {
      root.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }
  }

  get tilt(): Tilt {
    return this.thumb?.stick.tilt ?? CENTRE;
  }

  /** With no control to show it stays hidden, and leaves the touches to the game's own view. */
  show(wanted: boolean): void {
    const shown = wanted && (this.faces.size > 0 || !this.base.hidden);
    if (this.root.hidden !== shown) return;
    this.root.hidden = !shown;
    document.documentElement.classList.toggle("tf-touching", shown);
    this.thumb = undefined;
    this.fingers.clear();
    this.refresh();
  }

  private down(event: PointerEvent): void {
    const { pointerId, clientX, clientY } = event;
    const isStick = !this.thumb && !this.base.hidden && clientX < innerWidth / 2 && !this.buttonAt(event);
    if (isStick) this.thumb = { id: pointerId, stick: new FloatingStick(clientX, clientY) };
    else this.fingers.set(pointerId, undefined);
    this.move(event);
  }

  private move(event: PointerEvent): void {
    const { pointerId, clientX, clientY } = event;
    if (pointerId === this.thumb?.id) this.thumb.stick.moveTo(clientX, clientY);
    // A finger that strays off its button keeps holding it, until it reaches another.
    else if (this.fingers.has(pointerId))
      this.fingers.set(pointerId, this.buttonAt(event) ?? this.fingers.get(pointerId));
    this.refresh();
  }

  private lift(pointerId: number): void {
    if (pointerId === this.thumb?.id) this.thumb = undefined;
    this.fingers.delete(pointerId);
    this.refresh();
  }

  private buttonAt({ clientX, clientY }: PointerEvent): string | undefined {
    const target = document.elementFromPoint(clientX, clientY);
    return [...this.faces].find(([, face]) => face === target)?.[0];
  }

  private refresh(): void {
    const held = [...this.fingers.values()];
    for (const [name, face] of this.faces) {
      this.buttons.set(name, held.includes(name));
      face.classList.toggle("tf-held", held.includes(name));
    }
    const stick = this.thumb?.stick;
    this.base.classList.toggle("tf-held", stick !== undefined);
    this.base.style.left = stick ? `${stick.centre.x}px` : "";
    this.base.style.top = stick ? `${stick.centre.y}px` : "";
    this.knob.style.translate = stick ? `${stick.offset.x}px ${stick.offset.y}px` : "";
  }
}
