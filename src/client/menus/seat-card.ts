import { buttonElement, element, setText } from "../dom.ts";
import type { MenuAction } from "../input/menu-press.ts";
import type { SetupRoom, SetupSeat } from "../setup-room.ts";
import { adjust } from "./navigation.ts";
import { type Stepper, stepper } from "./widgets.ts";

/** One seat in the engine's set-up panel. A local player other than the first works it with a cursor of their own. */
export class SeatCard {
  readonly root: HTMLElement;
  private readonly room: SetupRoom;
  private readonly detail = element("small", "");
  private readonly crown = element("small", "tf-leader", "Leader");
  private readonly badge = element("span", "tf-badge");
  private readonly toggle = buttonElement(
    "",
    () => this.room.setReady(this.seat.seat, !this.seat.ready),
    "tf-badge",
  );
  private readonly remove = buttonElement("×", () => this.room.removeSeat(this.seat.seat), "tf-remove");
  private readonly picks: (readonly [key: string, Stepper])[];
  private seat: SetupSeat;
  private cursor = 0;

  constructor(room: SetupRoom, first: SetupSeat) {
    const { seat, name, bot } = first;
    this.room = room;
    this.seat = first;
    this.picks = room.pickLists
      .filter(({ only }) => only !== (bot ? "people" : "bots"))
      .map((list) => [list.key, stepper(list, (value) => room.setPick(seat, { [list.key]: value }), name)]);
    this.remove.ariaLabel = `Remove ${name}`;
    const who = element("div", "tf-who", element("b", "", name), this.detail);
    const header = element("header", "", element("span", "tf-number", String(seat + 1)), who, this.remove);
    this.root = element(
      "li",
      "tf-card",
      this.crown,
      header,
      ...this.picks.map(([, { root }]) => root),
      this.badge,
      this.toggle,
    );
  }

  /** `hasCursor` is for the local players after the first. */
  show(seat: SetupSeat, hasCursor: boolean, gathers: boolean): void {
    const { bot, local, device, ready, connected, leads, buttons } = seat;
    const editable = local || (bot && this.room.leads);
    this.seat = seat;
    this.root.style.setProperty("--seat", seat.colour);
    this.root.classList.toggle("tf-ready", ready);
    const kind = bot ? "" : (device ?? (connected ? "Online" : "Away"));
    setText(this.detail, kind);
    this.crown.hidden = !(leads && this.room.invitation);
    setText(this.badge, ready ? "Ready" : "Choosing");
    setText(this.toggle, ready ? "Ready" : buttons?.confirm ? `${buttons.confirm} when ready` : "Ready?");
    Object.assign(this.toggle, {
      hidden: !hasCursor,
      ariaPressed: String(ready),
      ariaLabel: `${seat.name} is ready`,
    });
    this.badge.hidden = hasCursor || !gathers;
    this.remove.hidden = !(hasCursor || (bot && editable));
    for (const [index, [key, field]] of this.picks.entries()) {
      field.show(seat.picks[key], editable);
      field.root.classList.toggle("tf-cursor", hasCursor && !ready && index === this.cursor);
    }
  }

  press(action: MenuAction): void {
    const { room, picks } = this;
    const { seat, ready } = this.seat;
    const select = picks[this.cursor]?.[1].select;
    if (action === "confirm" || (action === "back" && ready)) this.toggle.click();
    else if (action === "back") room.removeSeat(seat);
    else if (ready || !select) return;
    else if (action === "left" || action === "right") adjust(select, action === "left" ? -1 : 1);
    else {
      this.cursor = (this.cursor + (action === "up" ? picks.length - 1 : 1)) % picks.length;
      this.show(this.seat, true, true);
    }
  }
}
