import { ARROWS_OR_WASD, defineView } from "trifulca/client";
import game, { ringAt, Wrestler } from "./rules.ts";

const COLOURS = ["#e8505b", "#3d8bfd", "#2fbf71", "#9b5de5"];

export default defineView(game, {
  controls: {
    move: ARROWS_OR_WASD,
    shove: { keys: ["Space"], shared: [["KeyF"], ["Period"]], pad: ["south"] },
  },
  seatColours: COLOURS,
  open({ container }) {
    const pen = container.appendChild(document.createElement("canvas")).getContext("2d");
    if (!pen) throw new Error("This browser cannot draw on a canvas.");
    const disc = (x: number, y: number, radius: number, colour = "white"): void => {
      pen.fillStyle = colour;
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
    };
    return {
      draw(scene, { width, height, uncovered }) {
        Object.assign(pen.canvas, { width, height });
        const scale = Math.min(uncovered.width, uncovered.height) / 18;
        pen.setTransform(scale, 0, 0, -scale, uncovered.width / 2, uncovered.height / 2);
        if (!scene) return;
        disc(0, 0, ringAt(scene.time), "#e9d8a6");
        for (const [entity, { x, y, readyTick }] of scene.query(Wrestler)) {
          disc(x, y, 0.8, COLOURS[scene.owner(entity)?.seat ?? 0]);
          if (scene.time >= readyTick) disc(x, y, 0.25);
        }
      },
    };
  },
});
