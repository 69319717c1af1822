import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "./assets.ts";
import { editJson } from "./json-edit.ts";

const LINES =
  '{\n\t"list": [\n\t\t{ "a": 1.50, "b": [0, 1] }, // first\n\t\t// second\n\t\t{ "a": 2 } // last\n\t]\n}';

test.each([
  [["list", 0, "b"], [0, 2], "[0, 1]", "[0, 2]"],
  [["list", 0, "a"], 1.5, "1.50", "1.50"],
  [["list", 1, "c"], [1, 2], '{ "a": 2 }', '{ "a": 2, "c": [1, 2] }'],
  [["list", 2], { a: 3 }, "} // last", '}, // last\n\t\t{ "a": 3 }'],
  [["list", 0, "a"], undefined, '"a": 1.50, ', ""],
  [["list", 0, "b"], undefined, ', "b": [0, 1]', ""],
  [["more", "list", 0], 7, "\t]", '\t],\n\t"more": { "list": [7] }'],
])("setting %j to %j changes only that, with either line ending", (path, value, from, to) => {
  for (const ends of [(text) => text, (text) => text.replaceAll("\n", "\r\n")])
    expect(editJson(ends(LINES), path, value)).toBe(ends(LINES.replace(from, to)));
});

test("of two keys with one name, the one that is read is changed", () => {
  expect(editJson('{ "a": { "b": 1 }, "a": { "b": 2 } }', ["a", "b"], 3)).toBe(
    '{ "a": { "b": 1 }, "a": { "b": 3 } }',
  );
});

test("whatever the layout, an edit gives the right value and keeps every comment", () => {
  const gaps = fc.infiniteStream(
    fc.constantFrom("", " ", "\n  ", "\r\n\t", " // ], #\n", "/* , # */", "\n/* #\n*/"),
  );
  const edit = fc.tuple(fc.nat(5), fc.option(fc.nat(9), { nil: undefined }));
  fc.assert(
    fc.property(
      gaps,
      fc.nat(4),
      fc.boolean(),
      fc.boolean(),
      edit,
      (gap, count, isList, trails, [at, value]) => {
        const space = () => gap.next().value;
        const keyOf = (index) => (isList ? index : `k${index}`);
        const items = Array.from({ length: count }, (_, index) => index + 10);
        const members = items.map(
          (item, index) => `${space()}${isList ? "" : `"k${index}": `}${item}${space()}`,
        );
        const body = members.join(",") + (trails && count > 0 ? "," : "") + space();
        const text = isList ? `[${body}]` : `{${body}}`;
        const index = Math.min(at, count);
        const expected = parseJson(text, "before");
        if (value !== undefined) expected[keyOf(index)] = value;
        else if (isList) expected.splice(index, 1);
        else delete expected[keyOf(index)];
        const edited = editJson(text, [keyOf(index)], value);
        expect([parseJson(edited, "after"), edited.split("#").length]).toEqual([
          expected,
          text.split("#").length,
        ]);
      },
    ),
    { numRuns: 2000 },
  );
});
