import { defineView, readTune } from "trifulca/client";
import game from "../rules/index.ts";
import { COLOURS } from "./palette.ts";
import { QuarksRenderer } from "./renderer.ts";
import "./quarks.css";

export default defineView(game, {
  controls: {},
  seatColours: COLOURS,
  presets: [
    { label: "Versus computer", offline: true, bots: 1, options: { clock: "off" } },
    { label: "Hot seat", offline: true, instant: true, seats: 2, options: { clock: "off" } },
  ],
  async open(context) {
    return new QuarksRenderer(context, readTune(await context.assets.json("theme.json"), "theme.json"));
  },
});
