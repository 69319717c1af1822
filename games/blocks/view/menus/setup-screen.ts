import { buttonElement, element, invitationRow, setText } from "trifulca/client";
import { type Catalogue, levelSelect } from "./level-select.ts";
import type { Room, Seat } from "./room.ts";
import { pressFor, seatList } from "./seat-list.ts";
import "./menus.css";

/** The levels over the players. The page's first player steers the screen, and each other one only their own seat. */
export function setupScreen(room: Room, catalogue: Catalogue, onPress: () => void): HTMLElement {
  // Seats are numbered as they fall free, so one who joins later may get a lower number than the first.
  let firstNumber: number | undefined;
  const first = (): Seat | undefined => {
    const local = room.seats.filter((seat) => seat.local);
    const seat = local.find((each) => each.seat === firstNumber) ?? local[0];
    firstNumber = seat?.seat;
    return seat;
  };
  const toggleReady = (): void => {
    const seat = first();
    if (seat) room.setReady(seat.seat, !seat.ready);
  };
  const heading = element("h1", "");
  const status = Object.assign(element("p", ""), { role: "status" });
  const go = Object.assign(buttonElement("", toggleReady, "blocks-go"), { autofocus: !room.leads });
  const root = element(
    "section",
    "blocks-setup",
    element("header", "", heading, invitationRow(room)),
    element("div", "blocks-body", levelSelect(room, catalogue, toggleReady), seatList(room, first)),
    element(
      "footer",
      "",
      buttonElement("Leave", () => room.leave()),
      status,
      go,
    ),
  );
  room.onChange(() => {
    const [own, leader] = [first(), room.seats.find(({ leads }) => leads)];
    const isLast = room.seats.every(({ seat, ready }) => ready || seat === own?.seat);
    setText(
      heading,
      room.leads || !leader ? "Choose a level" : `\u2068${leader.name}\u2069 chooses the level`,
    );
    setText(status, isLast && !own?.ready ? "" : room.status);
    setText(go, own?.ready ? "Not ready" : isLast ? "Play" : "Ready");
    go.hidden = !own;
  });
  room.onMenu((number, action) => {
    const seat = room.seats.find((each) => each.seat === number);
    if (!seat || (number === first()?.seat && !(action === "back" && seat.ready))) return false;
    pressFor(room, seat, action);
    onPress();
    return true;
  });
  return root;
}
