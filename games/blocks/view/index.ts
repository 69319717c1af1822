import { defineView, readTune } from "trifulca/client";
import game from "../rules/index.ts";
import { CONTROLS } from "./controls.ts";
import { BlocksRenderer, TUNE } from "./renderer.ts";
import { seatColour } from "./seat-colours.ts";

const HUB = { level: "commons" };

export default defineView(game, {
  controls: CONTROLS,
  seatColours: seatColour,
  presets: [
    { label: "Two on one screen", offline: true, seats: 2 },
    { label: "Tag in the Commons", instant: true, options: HUB, bots: 11 },
  ],
  async open(context) {
    const { assets } = context;
    // A folder of somebody's own maps may have no tune.
    const tune = assets.paths.includes(TUNE) ? readTune(await assets.json(TUNE), TUNE) : undefined;
    return new BlocksRenderer(context, tune);
  },
});
