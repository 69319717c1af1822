import { buttonElement, element, type MenuAction, setText } from "trifulca/client";
import { COLOURS, picked, WIDTHS } from "../../rules/choices.ts";
import type { Picks, Room, Seat } from "./room.ts";

/** A room holds hundreds, so past this many the rest are only counted. The page's own seats always show. */
const MOST_CHIPS = 8;
const VALUES = { colour: COLOURS, build: WIDTHS };

/** Steps on from what a pick looks like now, so that a press always changes it, also from "any". */
function step(room: Room, { seat, picks }: Seat, key: keyof Picks, by: 1 | -1): void {
  const all = Object.entries(VALUES[key]);
  const now = picked(VALUES[key], picks[key], seat);
  const [next] = all.at((all.findIndex(([, value]) => value === now) + by) % all.length) ?? [];
  room.setPick(seat, { [key]: next });
}

/** What a local player other than the first does with their own keys. */
export function pressFor(room: Room, seat: Seat, action: MenuAction): void {
  if (action === "confirm" || (action === "back" && seat.ready)) room.setReady(seat.seat, !seat.ready);
  else if (action === "back") room.removeSeat(seat.seat);
  else if (action === "left" || action === "right") step(room, seat, "colour", action === "left" ? -1 : 1);
  else step(room, seat, "build", action === "down" ? -1 : 1);
}

function chip(
  room: Room,
  first: Seat,
): { readonly root: HTMLElement; show(seat: Seat, isFirst: boolean): void } {
  let seat = first;
  const [block, name, detail] = [element("i", ""), element("b", ""), element("small", "")];
  const colour = buttonElement("Colour", () => step(room, seat, "colour", 1));
  const build = buttonElement("Shape", () => step(room, seat, "build", 1));
  const ready = buttonElement("Ready", () => room.setReady(seat.seat, !seat.ready));
  const remove = buttonElement("×", () => room.removeSeat(seat.seat));
  const root = element(
    "li",
    "blocks-seat",
    element("span", "", block),
    element("div", "", name, detail),
    colour,
    build,
    ready,
    remove,
  );
  return {
    root,
    show(now, isFirst) {
      seat = now;
      const { local, bot, buttons } = seat;
      const waiting = !seat.connected
        ? "Away"
        : local && !isFirst && buttons
          ? `${buttons.confirm} when ready`
          : seat.device;
      root.style.setProperty("--seat", seat.colour);
      root.style.setProperty("--wide", String(picked(WIDTHS, seat.picks.build, seat.seat)));
      root.classList.toggle("blocks-ready", seat.ready && !bot);
      setText(name, seat.name);
      setText(detail, bot ? "" : seat.ready ? "Ready" : (waiting ?? "Choosing"));
      Object.assign(colour, { hidden: !local, ariaLabel: `Change the colour of ${seat.name}` });
      Object.assign(build, { hidden: !local, ariaLabel: `Change the shape of ${seat.name}` });
      Object.assign(ready, {
        hidden: !local || isFirst,
        ariaLabel: `${seat.name} is ready`,
        ariaPressed: String(seat.ready),
      });
      Object.assign(remove, {
        hidden: isFirst || !(local || (bot && room.leads)),
        ariaLabel: `Remove ${seat.name}`,
      });
    },
  };
}

export function seatList(room: Room, firstSeat: () => Seat | undefined): HTMLElement {
  const chips = new Map<number, ReturnType<typeof chip>>();
  const [more, hint] = [element("small", ""), element("small", "")];
  const addSeat = buttonElement("Add a player", () => room.addSeat());
  const addBot = buttonElement("Add a computer", () => room.addBot());
  const vacancy = element("li", "blocks-vacancy", more, addSeat, addBot, hint);
  room.onChange(() => {
    const { seats, joinHint, leads } = room;
    const shown = seats.filter(({ local }, index) => local || index < MOST_CHIPS);
    for (const [number, { root }] of chips) {
      if (shown.some(({ seat }) => seat === number)) continue;
      root.remove();
      chips.delete(number);
    }
    for (const seat of shown) {
      const known = chips.get(seat.seat);
      const each = known ?? chip(room, seat);
      if (!known) vacancy.before(each.root);
      chips.set(seat.seat, each);
      each.show(seat, seat.seat === firstSeat()?.seat);
    }
    setText(more, seats.length > shown.length ? `and ${seats.length - shown.length} more` : "");
    setText(hint, joinHint ?? "");
    addSeat.hidden = joinHint === undefined;
    addBot.hidden = !leads;
  });
  return Object.assign(element("ul", "blocks-seats", vacancy), { ariaLabel: "Players" });
}
