import { defineView } from "trifulca/client";
import game, { FIELD, It, MATCH_TICKS, Runner } from "./rules.ts";

export default defineView(game, {
  controls: {
    move: { left: ["ArrowLeft"], right: ["ArrowRight"], up: ["ArrowUp"], down: ["ArrowDown"], pad: "left" },
    dash: { keys: ["Space"], pad: ["south"] },
  },
  open({ container }) {
    const canvas = container.appendChild(document.createElement("canvas"));
    const pen = canvas.getContext("2d");
    return {
      draw(scene, { width, height }) {
        Object.assign(canvas, { width, height });
        if (!scene || !pen) return;
        const scale = Math.min(width, height) / (2 * FIELD + 4);
        const edge = (FIELD + 0.5) * scale;
        pen.translate(width / 2, height / 2);
        Object.assign(pen, { fillStyle: "#23264d", font: `${0.7 * scale}px system-ui`, textAlign: "center" });
        pen.fillRect(-edge, -edge, 2 * edge, 2 * edge);
        for (const [entity, { x, y }] of scene.query(Runner)) {
          pen.fillStyle = scene.has(entity, It) ? "#ff6b6b" : "#5cb8ff";
          pen.beginPath();
          pen.arc(x * scale, -y * scale, scale / 2, 0, 2 * Math.PI);
          pen.fill();
          pen.fillText(scene.owner(entity)?.name ?? "", x * scale, (-y - 0.8) * scale);
        }
        pen.fillStyle = "#ffc44d";
        pen.fillRect(-edge, edge, 2 * edge * Math.max(0, 1 - scene.time / MATCH_TICKS), scale / 4);
      },
    };
  },
});
