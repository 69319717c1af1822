/** What the engine shows around a match: loading, waiting for players, results and failures. */
import type { RoomStatus } from "../protocol/room-messages.ts";
import { type Binding, keyGroups } from "./controls.ts";
import { button, element } from "./dom.ts";

export interface RoomFacts {
  /** The game and the room, as a heading. */
  readonly place: string;
  readonly inviteUrl: string;
  /** Whether that link works on other machines. */
  readonly isReachable: boolean;
  readonly minPlayers: number;
  readonly bindings: readonly [string, Binding][];
  readonly seatColours: readonly string[];
  readonly summary: (seat: number) => string | undefined;
  readonly addBot: () => void;
  readonly rematch: () => void;
  readonly leave: () => void;
}

const ARROWS: Readonly<Record<string, string>> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};
const spinner = (): HTMLElement => element("span", "tf-spinner");

function keyHelp(bindings: RoomFacts["bindings"]): HTMLElement {
  const cap = ([code]: readonly string[]): HTMLElement | undefined =>
    code === undefined ? undefined : element("kbd", "", ARROWS[code] ?? code.replace(/^(Key|Digit)/, ""));
  const entries = bindings.map(([name, binding]) =>
    element("span", "", ...keyGroups(binding).map(cap), ` ${binding.label ?? name}`),
  );
  return element("div", "tf-keys", ...entries);
}

function seatRow(
  { seatColours }: RoomFacts,
  seat: number,
  ...cells: (HTMLElement | undefined)[]
): HTMLElement {
  const row = element("li", "", ...cells);
  row.style.setProperty("--seat", seatColours[seat % seatColours.length] ?? "");
  return row;
}

function invitation(url: string): HTMLElement {
  const field = element("input", "");
  field.value = url;
  field.readOnly = true;
  field.ariaLabel = "Link to this room";
  const copy = button("Copy link", async () => {
    field.select();
    // A plain-http page on a local network has no clipboard object.
    const copied = await (navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    copy.textContent = copied ? "Copied" : "Press Ctrl+C";
  });
  return element("div", "tf-row", field, copy);
}

export function busyToast(text: string): HTMLElement {
  return element("div", "tf-toast", spinner(), text);
}

export function hintToast({ bindings }: RoomFacts, { yours }: RoomStatus): HTMLElement {
  return element("div", "tf-toast tf-hint", yours.length > 0 ? keyHelp(bindings) : "You are watching");
}

export function loadingPanel(title: string): HTMLElement {
  return element("section", "tf-panel", element("h1", "", spinner(), `Loading ${title}`));
}

export function failurePanel(message: string): HTMLElement {
  const actions = [
    button("Reload", () => location.reload(), "tf-main"),
    button("Lobby", () => location.assign("/")),
  ];
  const text = element("p", "", message);
  text.role = "alert";
  return element(
    "section",
    "tf-panel",
    element("h1", "", "Unable to play"),
    text,
    element("div", "tf-row", ...actions),
  );
}

export function waitingPanel(facts: RoomFacts, { seats, yours }: RoomStatus): HTMLElement {
  const missing = Math.max(1, facts.minPlayers - seats.filter(({ connected }) => connected).length);
  const rows = seats.map(({ seat, name, connected }) => {
    const note = yours.includes(seat) ? "you" : connected ? "" : "connecting";
    return seatRow(facts, seat, element("b", "", name), element("small", "", note));
  });
  return element(
    "section",
    "tf-panel",
    element("p", "tf-kicker", facts.place),
    element("h1", "", spinner(), missing === 1 ? "Waiting for a player" : `Waiting for ${missing} players`),
    element("ul", "tf-seats", ...rows),
    element(
      "p",
      "",
      facts.isReachable
        ? "Send this link to a friend. The match starts when they arrive."
        : "Open this link in another window. To let in other machines, start the server with --lan.",
    ),
    invitation(facts.inviteUrl),
    element(
      "div",
      "tf-row",
      button("Play the computer", facts.addBot, "tf-main"),
      button("Leave", facts.leave),
    ),
    keyHelp(facts.bindings),
    facts.bindings.some(([, { pad }]) => pad) &&
      element("div", "tf-keys", "A gamepad works too: press any of its buttons."),
  );
}

export function resultsPanel(facts: RoomFacts, { seats, yours, places = [] }: RoomStatus): HTMLElement {
  const [winners = []] = places;
  const rows = places.flatMap((tied, index) => {
    const place = places.slice(0, index).flat().length + 1;
    return tied.map(({ seat, name }) => {
      const cells = [element("span", "tf-place", String(place)), element("b", "", name)];
      return seatRow(facts, seat, ...cells, element("small", "", facts.summary(seat) ?? ""));
    });
  });
  const others = seats.filter(({ seat, bot }) => !bot && !yours.includes(seat));
  const asked = seats.some(({ seat, wantsRematch }) => wantsRematch && yours.includes(seat));
  const names = others.filter(({ wantsRematch }) => wantsRematch !== asked).map(({ name }) => name);
  const list = new Intl.ListFormat("en").format(names);
  const note = asked ? `Waiting for ${list}.` : `${list} ${names.length === 1 ? "wants" : "want"} a rematch.`;
  const rematch = button("Rematch", facts.rematch, "tf-main");
  rematch.disabled = asked;
  rematch.hidden = yours.length === 0 && others.length > 0;
  const drawn = winners.length !== 1 && places.length <= 1;
  const winning = new Intl.ListFormat("en").format(winners.map(({ name }) => name));
  return element(
    "section",
    "tf-panel tf-results",
    element("p", "tf-kicker", facts.place),
    element("h1", "", drawn ? "A draw" : `${winning} ${winners.length === 1 ? "wins" : "win"}`),
    element("ol", "tf-seats", ...rows),
    names.length > 0 && element("p", "", asked && spinner(), note),
    element("div", "tf-row", rematch, button("Leave", facts.leave)),
  );
}
