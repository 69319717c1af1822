import { defineView } from "trifulca/client";
import game from "../rules/index.ts";
import { loadModels } from "./models.ts";
import { BrawlRenderer } from "./renderer.ts";
import { Screen } from "./screen/screen.ts";
import { SEAT_COLOURS } from "./seat-colours.ts";

export default defineView(game, {
  controls: {
    move: {
      left: ["ArrowLeft", "KeyA"],
      right: ["ArrowRight", "KeyD"],
      up: ["ArrowUp", "KeyW"],
      down: ["ArrowDown", "KeyS"],
      pad: "left",
      label: "move, aim",
    },
    jump: { keys: ["Space", "KeyZ", "KeyK"], pad: ["north", "east"] },
    attack: { keys: ["KeyX", "KeyJ"], pad: ["south"] },
    special: { keys: ["KeyC", "KeyL"], pad: ["west"], label: "recover" },
  },
  seatColours: SEAT_COLOURS,
  async open(context) {
    const screen = new Screen(context.container);
    const [models] = await Promise.all([loadModels(context), screen.prepare(context.quality)]);
    return new BrawlRenderer(context, screen, models);
  },
});
