import { defineView } from "trifulca/client";
import game from "../rules/index.ts";
import { CONTROLS } from "./controls.ts";
import { Library } from "./library.ts";
import { BrawlRenderer } from "./renderer.ts";
import { Screen } from "./screen/screen.ts";
import { pickedColour } from "./seat-colours.ts";

export default defineView(game, {
  controls: CONTROLS,
  seatColours: pickedColour,
  presets: [
    { label: "Versus computer", offline: true, bots: 1 },
    {
      label: "Training",
      offline: true,
      options: { mode: "training" },
      bots: 1,
      botPicks: { level: "still" },
    },
  ],
  async open(context) {
    const screen = new Screen(context.container);
    const [library] = await Promise.all([Library.load(context), screen.prepare(context.settings.quality)]);
    return new BrawlRenderer(context, screen, library);
  },
});
