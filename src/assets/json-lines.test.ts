import { expect, test } from "vitest";
import { heldAssets } from "./assets.ts";
import { withJsonLines } from "./json-lines.ts";

const TEXT = `\uFEFF{ // by hand
  "wieght": 1,
  "moves": {
    "side tilt": { "ticks": 0 },
    "jab": { "hitboxes": [
      {},
      { "radius": 1,
        "damgae": 2, },
    ] },
  },
}`;

test.each([
  ["moves.jab.hitboxes[1].radius must be less", 7],
  ['moves.jab.hitboxes[1] has the unknown key "damgae"; did you mean "damage"?', 8],
  ["moves.jab.hitboxes[0].damage is missing", 6],
  ['moves["side tilt"].ticks must be more', 4],
  ['the file has the unknown key "wieght"', 2],
  ["weight is missing", undefined],
  ["a tune must have parts", undefined],
])("%s is on line %s", async (fault, line) => {
  for (const ending of ["\n", "\r\n", "\r"]) {
    const assets = heldAssets(new Map([["a b/c.json", Buffer.from(TEXT.replaceAll("\n", ending))]]));
    expect(await withJsonLines(`other.json: moves\na b/c.json: ${fault}`, assets)).toBe(
      `other.json: moves\na b/c.json${line ? `:${line}` : ""}: ${fault}`,
    );
  }
});
