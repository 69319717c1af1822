import { ARROWS_OR_WASD, defineView } from "trifulca/client";
import game from "./rules.ts";
import { FIELD, RADII, Thing, WALLS } from "./things.ts";

const COLOURS = { runner: "#5cb8ff", turret: "#ff6b6b", bolt: "#ffc44d" };

export default defineView(game, {
  controls: { move: ARROWS_OR_WASD },
  open({ container }) {
    const canvas = container.appendChild(document.createElement("canvas"));
    const pen = canvas.getContext("2d");
    return {
      draw(scene, { width, height }) {
        Object.assign(canvas, { width, height });
        if (!scene || !pen) return;
        const scale = Math.min(width, height) / (2 * FIELD + 4);
        Object.assign(pen, { fillStyle: "#ff6b6b", font: `${0.7 * scale}px system-ui` });
        for (const [row, { file, line, message }] of scene.content.scripts.faults(scene).entries()) {
          pen.fillText(`${file}:${line}: ${message}`, scale, (row + 1) * scale);
        }
        pen.translate(width / 2, height / 2);
        Object.assign(pen, { fillStyle: "#454a8f", textAlign: "center" });
        for (const { x, y, shape } of WALLS) {
          const [left, top] = [(x + shape.minX) * scale, -(y + shape.maxY) * scale];
          pen.fillRect(left, top, 2 * shape.maxX * scale, 2 * shape.maxY * scale);
        }
        for (const [entity, { kind, x, y, health, animation }] of scene.query(Thing)) {
          pen.fillStyle = animation === "flash" ? "#fff" : COLOURS[kind];
          pen.beginPath();
          pen.arc(x * scale, -y * scale, RADII[kind] * scale, 0, 2 * Math.PI);
          pen.fill();
          if (kind === "runner")
            pen.fillText(`${scene.owner(entity)?.name} ${health}`, x * scale, (-y - 0.8) * scale);
        }
      },
    };
  },
});
