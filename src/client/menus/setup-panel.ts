import { buttonElement, element, setText } from "../dom.ts";
import type { SetupRoom, SetupSeat } from "../setup-room.ts";
import type { Visit } from "../visit.ts";
import { invitationRow } from "./invitation-row.ts";
import { SeatCard } from "./seat-card.ts";
import { statusLine, stepper } from "./widgets.ts";

/** The engine's set-up screen, made from the game's choices. Unless the room `gathers`, nobody needs to be ready. */
export function setupPanel(visit: Visit, room: SetupRoom, gathers: boolean): HTMLElement {
  const { min, max } = visit.parts.view.game.players;
  const cards = new Map<string, SeatCard>();
  const keyOf = ({ seat, name, bot }: SetupSeat): string => `${seat} ${bot} ${name}`;
  // Seats are numbered as they fall free, so the page's first player is not always its lowest.
  const firstLocal = (): SetupSeat | undefined =>
    room.seats.find(({ seat }) => seat === visit.client.guest.room?.yours[0]);

  const heading = element("h1", "");
  const hint = element("small", "");
  const addSeat = buttonElement("Add a player", () => room.addSeat());
  const addBot = buttonElement(
    gathers ? "Add a computer" : "Play the computer",
    () => room.addBot(),
    gathers ? "" : "tf-main",
  );
  const vacancy = element("li", "tf-card tf-vacant", addSeat, gathers && addBot, hint);
  const list = Object.assign(element("ul", "tf-cards", vacancy), { ariaLabel: "Players" });
  const options = room.optionLists.map(
    (each) => [each.key, stepper(each, (value) => room.setOption({ [each.key]: value }))] as const,
  );
  const status = statusLine();
  const ready = buttonElement(
    "Ready",
    () => {
      const first = firstLocal();
      if (first) room.setReady(first.seat, !first.ready);
    },
    "tf-main",
  );
  const main = gathers ? ready : addBot;
  const root = element(
    "section",
    gathers ? "tf-panel tf-setup" : "tf-panel tf-setup tf-instant",
    element(
      "header",
      "",
      element("div", "", element("p", "tf-kicker", visit.place), heading),
      invitationRow(room),
    ),
    element(
      "div",
      "tf-body",
      options.length > 0 && element("div", "tf-options", ...options.map(([, field]) => field.root)),
      list,
    ),
    element(
      "footer",
      "",
      status,
      element(
        "div",
        "tf-row",
        buttonElement("Leave", () => room.leave()),
        main,
      ),
    ),
  );

  const showSeats = (): void => {
    const { seats } = room;
    const first = firstLocal();
    for (const [key, card] of cards) {
      if (seats.some((seat) => keyOf(seat) === key)) continue;
      card.root.remove();
      cards.delete(key);
    }
    // Cards that stay are never moved, since that would cost them the focus.
    let next: HTMLElement = vacancy;
    for (const seat of seats.toReversed()) {
      const card = cards.get(keyOf(seat)) ?? new SeatCard(room, seat);
      if (!cards.has(keyOf(seat))) next.before(card.root);
      cards.set(keyOf(seat), card);
      card.show(seat, gathers && seat.local && seat.seat !== first?.seat, gathers);
      next = card.root;
    }
  };

  room.onChange(() => {
    const { seats, leads, joinHint } = room;
    const missing = Math.max(1, min - seats.filter(({ connected }) => connected).length);
    const waiting = missing === 1 ? "Waiting for a player" : `Waiting for ${missing} players`;
    showSeats();
    for (const [key, field] of options) field.show(room.options[key], leads);
    setText(heading, gathers ? "Set up the match" : waiting);
    setText(status, room.status);
    const swap = joinHint !== undefined && seats.length >= max ? "They take a computer's seat. " : "";
    setText(hint, gathers ? swap + (joinHint ?? "") : "An empty seat");
    setText(ready, firstLocal()?.ready ? "Not ready" : "Ready");
    ready.hidden = !firstLocal();
    addSeat.hidden = joinHint === undefined;
    addBot.hidden = !leads || seats.length >= max;
    vacancy.hidden = gathers && addSeat.hidden && addBot.hidden;
  });
  room.onMenu((number, action) => {
    const seat = room.seats.find((each) => each.seat === number);
    if (!seat) return false;
    if (number !== firstLocal()?.seat) cards.get(keyOf(seat))?.press(action);
    else if (action === "back" && seat.ready) ready.click();
    else return false;
    return true;
  });
  return root;
}
