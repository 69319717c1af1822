import { expect, test } from "vitest";
import { wordsOf } from "./console-line.ts";

test.for([
  ["  ", []],
  [' say  "a \\" b" c ', ["say", '"a \\" b"', "c"]],
  ['line { "x": 1 } { "x": 2 }', ["line", '{ "x": 1 }', '{ "x": 2 }']],
  ['put [[1, 2], ["]"]] 3 [4]', ["put", '[[1, 2], ["]"]]', "3", "[4]"]],
  ['put [1, "open', ["put", "[1,", '"open']],
])("each list, object or quoted text of %j is one word", ([line, words]) => {
  expect(wordsOf(line)).toEqual(words);
});
