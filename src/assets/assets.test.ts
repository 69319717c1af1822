import { expect, test } from "vitest";
import { listedAssets } from "./assets.ts";

const holding = (bytes) => listedAssets(["stage.json"], async () => Uint8Array.from(bytes));
const TEXT = '{\r\n  "name": "Ruïna"\r\n}\r\n';

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16, little end first", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16, big end first", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
])("JSON saved as %s reads the same", async (_, bytes) => {
  expect(await holding(bytes).json("stage.json")).toEqual({ name: "Ruïna" });
});

test("an error names the file and the cause", async () => {
  await expect(holding(Buffer.from(TEXT, "latin1")).json("stage.json")).rejects.toThrow(
    "stage.json is not valid UTF-8",
  );
  await expect(holding(Buffer.from('{\n"a": 1\n"b": 2}')).json("stage.json")).rejects.toThrow(
    "stage.json is not valid JSON: comma expected on line 3",
  );
  await expect(holding([]).text("stage.jsno")).rejects.toThrow('did you mean "stage.json"?');
  await expect(holding([]).bytes("../../stage.json")).rejects.toThrow("there is no content file");
});

test("JSON with comments and trailing commas reads as the clean file does", async () => {
  const edited = '\ufeff// a stage\r\n{ "url": "a//b /* c */", /* two */ "list": [1, 2,],\r\n}';
  expect(await holding(Buffer.from(edited)).json("stage.json")).toEqual({
    url: "a//b /* c */",
    list: [1, 2],
  });
});

test.for(["", "// nothing", '{"a": 1', "[1,,2]", '{"a": 1} x', "[".repeat(200_000)])(
  "what is not JSON even so is refused (%#)",
  async (text) => {
    await expect(holding(Buffer.from(text)).json("stage.json")).rejects.toThrow(
      /^stage.json is not valid JSON: /,
    );
  },
);
