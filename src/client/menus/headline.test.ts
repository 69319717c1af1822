import { expect, test } from "vitest";
import { headline } from "./headline.ts";

const named = (names) => names.map((name) => ({ name, bot: name.startsWith("Computer") }));
const time = { board: "park", ticks: 3719, players: 2, withBots: false };

test.each([
  [[], {}, "A draw"],
  [["Computer"], {}, "Computer wins"],
  [["Ana", "Computer"], {}, "Ana and Computer win"],
  [["Computer", "Computer (2)", "Computer (3)"], {}, "The computers win"],
  [["Computer", "Ana", "Computer (2)"], {}, "Ana and 2 computers win"],
  [["Ana", "Bo", "Cy"], {}, "Ana, Bo and Cy win"],
  [["Ana", "Bo", "Cy", "Computer", "Computer (2)"], {}, "Ana, Bo and 3 others win"],
  [["שרה"], {}, "\u2068שרה\u2069 wins"],
  [["Ana"], { time }, "Ana wins in 1:01.98"],
  [["Ana", "Bo"], { together: true, time }, "Finished in 1:01.98"],
  [["Ana"], { together: true }, "Finished"],
  [[], { together: true, time }, "Not finished"],
])("%j with %j reads %s", (names, ending, text) => {
  expect(headline(named(names), ending)).toBe(text);
});
