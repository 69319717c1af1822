import { expect, test } from "vitest";
import { brawl } from "../rules/brawl.fixture.ts";
import { contentWith } from "../view/content.fixture.ts";
import { checkContent } from "./check-art.ts";

test("each mistake in the art is told with its file, place and cause, and nothing else is", async () => {
  const materials = (one) => ({ format: 1, materials: { one } });
  const assets = contentWith({
    "fighters/pip/materials.json": materials({ effect: "lit", color: "#ffffff" }),
    "fighters/vela/materials.json": materials({ effect: "lit", map: "gone.png" }),
    "stages/harbour/materials.json": materials({ effect: "lit" }),
    "stages/harbour/look.json": { format: 1, skye: {} },
    "stages/skyruin/look.json": { format: 1, motions: [{ node: "nobody" }] },
    "stages/skyruin/music.json": { ...(await contentWith().json("music/theme.json")), loop: "Z" },
  });
  const cut = ["props/crate/wood.png", "fighters/ember/things.glb"];
  const bytes = async (path) => (await assets.bytes(path)).slice(0, cut.includes(path) ? 200 : undefined);
  const { message } = await checkContent({ ...assets, bytes }, brawl.content).catch((error) => error);
  expect(message.split("\n")).toEqual(
    [
      /^fighters.pip.materials.json: materials.one has the unknown key "color"; did you mean "colour"/,
      /^fighters.vela.materials.json: materials.one.map names "gone.png", which is not in/,
      /^props.crate.wood.png is cut short/,
      /^stages.harbour.stage.json: terrain\[0\].material "\w+" is not in materials.json/,
      /^stages.harbour.look.json: the file has the unknown key "skye"; did you mean "sky"/,
      /^stages.skyruin.look.json: motions\[0\].node names "nobody", which is not in model.glb/,
      /^fighters.ember.things.glb is cut short/,
      /^stages.skyruin.music.json: loop.*"Z"/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});
