import { buttonElement, element, type MenuCue, setText } from "trifulca/client";
import { onChange } from "../hud/elements.ts";
import { FighterSelect } from "./fighter-select.ts";
import type { Gallery } from "./gallery.ts";
import { howToPlay } from "./how-to-play.ts";
import { invitation } from "./invitation.ts";
import { labelOf, listOf, type Room } from "./room.ts";
import { rulesInBrief, stageSelect } from "./stage-select.ts";
import "./setup.css";
import "./fighters.css";
import "./pages.css";

/** A button with the stage and the rules on it, so that they are in sight while fighters are chosen. */
function matchPlate(room: Room, gallery: Gallery, onPress: () => void): HTMLElement {
  const [view, stage, rules] = [element("span", ""), element("b", ""), element("small", "")];
  const plate = buttonElement("", onPress, "brawl-match");
  const showStage = onChange((id: string) => {
    view.replaceChildren(gallery.stage(id));
    setText(
      stage,
      gallery.content.stages.has(id) ? labelOf(listOf(room.optionLists, "stage"), id) : "Random stage",
    );
  });
  room.onChange(() => {
    showStage(room.options.stage);
    setText(rules, rulesInBrief(room.options));
  });
  plate.append(view, element("span", "", stage, rules));
  return plate;
}

/** Brawl's set-up: three pages under tabs, over a foot that they share. `sound` plays the presses that it takes. */
export function setupScreen(room: Room, gallery: Gallery, sound: (cue: MenuCue) => void): HTMLElement {
  const fighters = new FighterSelect(room, gallery);
  const arena = stageSelect(room, gallery);
  const pages = new Map(
    Object.entries({ Fighters: fighters.root, "Stage and rules": arena, "How to play": howToPlay(room) }).map(
      ([label, page]) => [page, buttonElement(label, () => open(page), "brawl-tab")],
    ),
  );
  function open(wanted: HTMLElement): void {
    for (const [page, tab] of pages) {
      page.hidden = page !== wanted;
      tab.ariaCurrent = String(page === wanted);
    }
    pages.get(wanted)?.focus();
    wanted.querySelector<HTMLElement>("[aria-pressed=true]:enabled")?.focus();
  }

  const status = Object.assign(element("p", "brawl-status"), { role: "status" });
  const toggleReady = (): void => {
    const { first } = fighters;
    if (first) room.setReady(first.seat, !first.ready);
  };
  const ready = buttonElement("", toggleReady, "brawl-go");
  const root = element(
    "section",
    "brawl-setup",
    element("header", "", element("nav", "", ...pages.values()), invitation(room)),
    ...pages.keys(),
    element(
      "footer",
      "",
      buttonElement("Leave", () => room.leave(), "brawl-chip"),
      matchPlate(room, gallery, () => open(arena)),
      status,
      ready,
    ),
  );
  open(fighters.root);
  fighters.show();

  room.onChange(() => {
    const { first } = fighters;
    const isLast = room.seats.every((seat) => seat.ready || seat.seat === first?.seat);
    const starts = isLast && (room.seats.length > 1 || !room.invitation);
    fighters.show();
    setText(status, room.status);
    setText(ready, first?.ready ? "Not ready" : starts ? "Fight!" : "Ready");
    ready.hidden = !first;
    ready.classList.toggle("brawl-waiting", first?.ready === true);
  });
  const goBack = (): MenuCue => {
    open(fighters.root);
    return "back";
  };
  room.onMenu((number, action) => {
    const seat = room.seats.find((each) => each.seat === number);
    const cue = fighters.root.hidden ? action === "back" && goBack() : seat && fighters.press(seat, action);
    if (cue) sound(cue);
    return Boolean(cue);
  });
  // Escape closes a page before it opens the engine's menu.
  root.addEventListener("keydown", (event) => {
    if (event.code !== "Escape" || !fighters.root.hidden) return;
    event.stopPropagation();
    sound(goBack());
  });
  return root;
}
