import { buttonElement, element, setText } from "trifulca/client";
import type { Gallery } from "./gallery.ts";
import { isOurs, labelOf, listOf, type Room, type Seat, stepPick, tagOf } from "./room.ts";

/** One seat in set-up. Pressing its portrait asks to choose its fighter. */
export class SeatCard {
  readonly root: HTMLElement;
  private readonly portrait: HTMLButtonElement;
  private readonly fighter = element("span", "brawl-seat-fighter brawl-shout");
  private readonly tag = element("span", "brawl-token");
  private readonly name = element("b", "");
  private readonly detail = element("small", "");
  private readonly team = buttonElement("", () => stepPick(this.room, this.seat, "team", 1), "brawl-chip");
  private readonly level = buttonElement("", () => stepPick(this.room, this.seat, "level", 1), "brawl-chip");
  private readonly ready = buttonElement(
    "",
    () => this.room.setReady(this.seat.seat, !this.seat.ready),
    "brawl-chip",
  );
  private readonly remove = buttonElement("×", () => this.room.removeSeat(this.seat.seat), "brawl-remove");
  private pictured = "";

  constructor(
    private readonly room: Room,
    private readonly gallery: Gallery,
    private seat: Seat,
    onGrab: () => void,
  ) {
    this.portrait = buttonElement("", onGrab, "brawl-bust");
    const stamp = Object.assign(element("span", "brawl-stamp", "Ready"), { ariaHidden: "true" });
    this.root = element(
      "li",
      "brawl-seat",
      element("div", "brawl-seat-top", this.portrait, this.tag, this.fighter, stamp),
      element("div", "brawl-who", element("div", "", this.name, this.detail), this.remove),
      element("div", "brawl-chips", this.team, this.level, this.ready),
    );
  }

  focus(): void {
    this.portrait.focus();
  }

  /** `isFirst` is for the page's first player, and `isHeld` for a seat that is being chosen for in its place. */
  show(seat: Seat, isFirst: boolean, isHeld: boolean): void {
    const { room, root } = this;
    const { name, bot, local, ready, picks, buttons, connected } = seat;
    const disabled = !isOurs(room, seat);
    const label = (key: keyof typeof picks): string => labelOf(listOf(room.pickLists, key), picks[key]);
    this.seat = seat;
    root.style.setProperty("--seat", seat.colour);
    root.classList.toggle("brawl-ready", ready && !bot);
    root.classList.toggle("brawl-held", isHeld);
    root.classList.toggle("brawl-away", !connected && !bot);
    this.showPortrait(seat);
    setText(this.tag, tagOf(seat));
    setText(this.fighter, label("fighter"));
    setText(this.name, name);
    const where = bot ? "Computer opponent" : (seat.device ?? (connected ? "Online" : "Away"));
    setText(this.detail, seat.leads && room.invitation ? `${where} · Leader` : where);
    setText(this.team, `${label("team")} team`);
    setText(this.level, label("level"));
    setText(
      this.ready,
      ready ? "Ready" : !local ? "Choosing…" : buttons ? `Ready? ${buttons.confirm}` : "Ready?",
    );
    Object.assign(this.portrait, { disabled, ariaLabel: `Fighter of ${name}: ${label("fighter")}` });
    Object.assign(this.team, {
      disabled,
      hidden: !room.options.teams,
      ariaLabel: `Team of ${name}: ${label("team")}`,
    });
    Object.assign(this.level, { disabled, hidden: !bot, ariaLabel: `Level of ${name}: ${label("level")}` });
    Object.assign(this.ready, {
      disabled,
      hidden: bot,
      ariaLabel: `${name} is ready`,
      ariaPressed: String(ready),
    });
    Object.assign(this.remove, { hidden: disabled || isFirst, ariaLabel: `Remove ${name}` });
  }

  private showPortrait({ picks, colour }: Seat): void {
    const wanted = `${picks.fighter} ${colour}`;
    if (wanted === this.pictured) return;
    this.pictured = wanted;

    this.portrait.replaceChildren(this.gallery.fighter(picks.fighter, colour));
  }
}
