import fc from "fast-check";
import { expect, test } from "vitest";
import { UserName } from "../../protocol/names.ts";
import { nameKeys } from "./name-keys.ts";

function clash(a, b) {
  const [first, second] = [a, b].map(nameKeys);
  return first.case_key === second.case_key || first.look_key === second.look_key;
}

const anyText = fc.oneof(
  fc.string({ unit: "binary", maxLength: 12 }),
  fc.string({ unit: "grapheme", maxLength: 6 }),
  fc.string({ unit: fc.constantFrom(..."aeIl1ßςΣİıвВé \t\0\u0301\u200b\u200d\u202e\ufe0f"), maxLength: 12 }),
);
const anyName = anyText.map((text) => UserName.safeParse(text).data).filter(Boolean);

test.each([
  ["Alice", "aLICE"],
  ["Alice", "AIice"],
  ["Alice", "A1ice"],
  ["Alice", "\u0410li\u0441\u0435"],
  ["Alice", "Ali\u03f2e"],
  ["Alice", "Ａｌｉｃｅ"],
  ["Alice", "𝐀𝐥𝐢𝐜𝐞"],
  ["Alice", "Al\u200di\u00adce\u3164"],
  ["Bob", "B0B"],
  ["Bob", "\u0412ob"],
  ["Nick", "\u039dick"],
  ["vera", "\u03bdera"],
  ["Вова", "вОВА"],
  ["Straße", "STRASSE"],
  ["Mary Ann", "maryann"],
  ["Tom", "Torn"],
  ["Zoë", "Zoe\u0308"],
  ["❤", "❤\ufe0f"],
])("%s and %s are one name", (a, b) => {
  expect(clash(a, b)).toBe(true);
});

test.each([
  ["Nera", "Vera"],
  ["Ali", "All"],
  ["Zoë", "Zoe"],
  ["Player 1", "Player 2"],
  ["😀", "😁"],
  ["שרה", "דוד"],
  ["太郎", "次郎"],
])("%s and %s are two", (a, b) => {
  expect(clash(a, b)).toBe(false);
});

test("no change of case or normal form, and no invisible character, makes a new name", () => {
  const unseen = fc.constantFrom(..."\u200c\u200d\u2060\u00ad\ufe0f\u3164 ");
  fc.assert(
    fc.property(anyName, unseen, fc.nat(), (name, filler, at) => {
      const letters = [...name];
      const padded = letters.toSpliced(at % (letters.length + 1), 0, filler).join("");
      const forms = ["NFD", "NFKC", "NFKD"].map((form) => name.normalize(form));
      for (const other of [name.toUpperCase(), name.toLowerCase(), padded, ...forms])
        expect(nameKeys(other).case_key).toBe(nameKeys(name).case_key);
    }),
    { numRuns: 2000 },
  );
});

test("a name that is accepted is tidy, is accepted again as it is, and has keys", () => {
  fc.assert(
    fc.property(anyName, (name) => {
      expect(UserName.parse(name)).toBe(name);
      expect(name).not.toMatch(/[\p{Cc}\p{Cs}\u202a-\u202e]|^\s|\s$|\s\s/u);
      expect(Object.values(nameKeys(name))).not.toContain("");
    }),
    { numRuns: 2000 },
  );
});

test.each([
  "",
  " ",
  "\u200d",
  "\u3164\u2800",
  "\u0301",
  ".",
  "..",
  "Ana (2)",
  "Ana（２）\u200d",
  "x".repeat(25),
  7,
])("%j is no name", (name) => {
  expect(UserName.safeParse(name).success).toBe(false);
});
