import { buttonElement, element, type MenuAction, type MenuCue, setText } from "trifulca/client";
import game from "../../rules/index.ts";
import { FighterGrid } from "./fighter-grid.ts";
import type { Gallery } from "./gallery.ts";
import { isOurs, type Room, type Seat, stepPick } from "./room.ts";
import { SeatCard } from "./seat-card.ts";

/**
 * The fighters above, and the seats below. Every local player moves a token of their own. The first also has the
 * page's focus and the mouse, and may take up another token, such as a computer's, for one choice.
 */
export class FighterSelect {
  readonly root: HTMLElement;
  private readonly grid: FighterGrid;
  private readonly cards = new Map<number, SeatCard>();
  private readonly prompt = Object.assign(element("p", "brawl-prompt"), { role: "status" });
  private readonly hint = element("small", "");
  private readonly addBot = buttonElement("Add a computer", () => this.room.addBot(), "brawl-add");
  private readonly addSeat = buttonElement("Add a player", () => this.room.addSeat(), "brawl-add");
  private readonly vacancy = element("li", "brawl-vacancy", this.addBot, this.addSeat, this.hint);
  private readonly list = Object.assign(element("ul", "brawl-seats", this.vacancy), { ariaLabel: "Players" });
  private firstSeat: number | undefined;
  private grabbedSeat: number | undefined;
  private latestSeat: number | undefined;

  constructor(
    private readonly room: Room,
    private readonly gallery: Gallery,
  ) {
    this.grid = new FighterGrid(room, gallery, (fighter) => {
      const { held } = this;
      if (!held) return;
      room.setPick(held.seat, { fighter });
      this.latestSeat = held.seat;
      this.grabbedSeat = undefined;
      this.show();
    });
    this.root = element("div", "brawl-fighters", this.prompt, this.grid.root, this.list);
  }

  /** The page's first player. Someone who joins later may get a lower seat. A watcher's page has none. */
  get first(): Seat | undefined {
    const locals = this.room.seats.filter(({ local }) => local);
    return locals.find(({ seat }) => seat === this.firstSeat) ?? locals[0];
  }

  private get held(): Seat | undefined {
    const { room } = this;
    return room.seats.find((seat) => seat.seat === this.grabbedSeat && isOurs(room, seat)) ?? this.first;
  }

  focus(): void {
    this.grid.focus();
  }

  show(): void {
    const { room, first, held } = this;
    const { seats, joinHint } = room;
    const grabbed = held?.seat === first?.seat ? undefined : held;
    const hadFocus = this.list.contains(document.activeElement);
    this.firstSeat = first?.seat;
    this.grabbedSeat = grabbed?.seat;
    this.grid.show(held, seats.find(({ seat }) => seat === this.latestSeat) ?? held);
    this.showCards(seats);
    setText(
      this.prompt,
      grabbed ? `Choose for ${grabbed.name}` : first ? "Choose your fighter" : "You are watching",
    );
    setText(this.hint, joinHint ?? "");
    this.addSeat.hidden = joinHint === undefined;
    this.addBot.hidden = !room.leads || seats.length >= game.players.max;
    this.vacancy.hidden = this.addSeat.hidden && this.addBot.hidden;
    if (hadFocus && !this.list.querySelector(":focus:not([hidden])")) this.focus();
  }

  /** Returns the sound of a press that it takes. */
  press(seat: Seat, action: MenuAction): MenuCue | undefined {
    const { held } = this;
    if (seat.seat !== this.first?.seat) return this.steer(seat, action) ?? this.pressAside(seat, action);
    const isOnGrid = this.grid.hasFocus || document.activeElement === document.body;
    if (held && held.seat !== seat.seat) {
      if (action === "left" || action === "right") return this.move(held, action);
      this.grabbedSeat = undefined;
      this.show();
      this.cards.get(held.seat)?.focus();
      return action === "back" ? "back" : "confirm";
    }
    if (isOnGrid || (action === "back" && seat.ready)) return this.steer(seat, action);
    if (action !== "back") return undefined;
    this.focus();
    return "back";
  }

  /** What every player can do with their own token. */
  private steer(seat: Seat, action: MenuAction): MenuCue | undefined {
    if (action === "left" || action === "right") return seat.ready ? "back" : this.move(seat, action);
    if (action !== "confirm" && !(action === "back" && seat.ready)) return undefined;
    this.room.setReady(seat.seat, action === "confirm");
    return action;
  }

  /** The players after the first have no focus to move, so the rest of their presses work their card. */
  private pressAside(seat: Seat, action: MenuAction): MenuCue {
    if (action === "back") this.room.removeSeat(seat.seat);
    if (action === "back" || seat.ready || !this.room.options.teams) return "back";
    stepPick(this.room, seat, "team", action === "up" ? -1 : 1);
    return "change";
  }

  private move(seat: Seat, way: "left" | "right"): MenuCue {
    this.latestSeat = seat.seat;
    stepPick(this.room, seat, "fighter", way === "left" ? -1 : 1);
    return "move";
  }

  private grab(seat: number): void {
    this.grabbedSeat = seat;
    this.latestSeat = seat;
    this.show();
    this.focus();
  }

  private showCards(seats: readonly Seat[]): void {
    const { cards } = this;
    for (const [number, card] of cards) {
      if (seats.some(({ seat }) => seat === number)) continue;
      card.root.remove();
      cards.delete(number);
    }
    // Cards that stay are never moved, since that would cost them the focus.
    let next: HTMLElement = this.vacancy;
    for (const seat of seats.toReversed()) {
      const number = seat.seat;
      const card = cards.get(number) ?? new SeatCard(this.room, this.gallery, seat, () => this.grab(number));
      if (!cards.has(number)) next.before(card.root);
      cards.set(number, card);
      card.show(seat, number === this.firstSeat, number === this.grabbedSeat);
      next = card.root;
    }
  }
}
