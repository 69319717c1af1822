import { element } from "trifulca/client";
import type { Input } from "../../rules/index.ts";
import { type Room, type Seat, tagOf } from "./room.ts";

const LESSONS: readonly (readonly [input: keyof Input, name: string, text: string])[] = [
  ["move", "Move", "Down drops through a platform, or falls faster."],
  ["jump", "Jump", "Tap for a short hop. Press again in the air."],
  ["attack", "Attack", "Quick blows. Each direction is another, on the ground and in the air."],
  ["smash", "Smash", "Slow, and it launches far. Hold it to charge."],
  ["special", "Special", "Four for each fighter, by direction. Up brings you back to the stage."],
  ["shield", "Shield", "Add a direction to roll or dodge. It shrinks, and can break."],
  ["grab", "Grab", "It beats a shield. Then a direction throws. Shield with attack grabs too."],
];

const AIMS = [
  ["84%", "Wear them down", "Every hit adds damage, and more damage means a longer flight."],
  ["KO!", "Knock them off", "Launch a rival past any edge of the arena to score a KO."],
  ["↑", "Get back", "Jump, then up with special. Come near a ledge and you catch it."],
] as const;

function keysOf({ keys }: Seat, input: keyof Input): HTMLElement {
  const touched = input === "move" ? "Left thumb" : input === "grab" ? "Shield + Attack" : "Tap";
  const names = keys ? (keys[input] ?? []) : [touched];
  return element("td", "", ...names.map((name) => element("kbd", "", name)));
}

function columnOf(seat: Seat): HTMLElement {
  const heading = element("th", "", element("span", "brawl-token", tagOf(seat)), ` ${seat.device ?? ""}`);
  heading.style.setProperty("--seat", seat.colour);
  return heading;
}

/** The aim of the game, and each move with what every local player presses for it. */
export function howToPlay(room: Room): HTMLElement {
  const table = element("table", "");
  room.onChange(() => {
    const locals = room.seats.filter(({ local }) => local);
    table.replaceChildren(
      element("tr", "", element("td", ""), ...locals.map(columnOf), element("td", "")),
      ...LESSONS.map(([input, name, text]) =>
        element(
          "tr",
          "",
          Object.assign(element("th", "brawl-shout", name), { scope: "row" }),
          ...locals.map((seat) => keysOf(seat, input)),
          element("td", "", text),
        ),
      ),
    );
  });
  const aims = AIMS.map(([sign, name, text]) =>
    element(
      "li",
      "",
      Object.assign(element("span", "brawl-shout", sign), { ariaHidden: "true" }),
      element("h2", "brawl-shout", name),
      element("p", "", text),
    ),
  );
  return element("div", "brawl-lessons", element("ol", "", ...aims), element("div", "brawl-moves", table));
}
