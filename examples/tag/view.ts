import { ARROWS_OR_WASD, defineView } from "trifulca/client";
import game, { FIELD, It, Look, Rules, Runner } from "./rules.ts";

const SHAPES = {
  circle: new Path2D("M-.5 0a.5 .5 0 1 0 1 0a.5 .5 0 1 0-1 0"),
  square: new Path2D("M-.45-.45h.9v.9h-.9z"),
  triangle: new Path2D("M0-.55l.58 1h-1.16z"),
};

/** What the title and set-up stand in front of. */
function drawBackdrop(pen: CanvasRenderingContext2D, seconds: number): void {
  const { width, height } = pen.canvas;
  const shapes = Object.values(SHAPES);
  for (let index = 0; index < 24; index++) {
    const size = Math.max(width, height) * (0.03 + (index % 4) * 0.012);
    const across = (index * 0.618 + seconds * 0.01 * (1 + (index % 4))) % 1.2;
    pen.setTransform(size, 0, 0, size, (across - 0.1) * width, (index / 23) * height);
    pen.fillStyle = index === 7 ? "#ff6b6b55" : "#5cb8ff1c";
    pen.fill(shapes[index % shapes.length] ?? SHAPES.circle);
  }
}

export default defineView(game, {
  controls: {
    move: ARROWS_OR_WASD,
    dash: { keys: ["Space"], shared: [["KeyF"], ["Period"]], pad: ["south"] },
  },
  presets: [{ label: "Quick game", offline: true, instant: true, options: { seconds: 10 }, bots: 3 }],
  open({ container }) {
    const canvas = container.appendChild(document.createElement("canvas"));
    const pen = canvas.getContext("2d");
    return {
      draw(scene, { width, height, uncovered, settings }) {
        Object.assign(canvas, { width, height });
        if (!pen) return;
        if (!scene) return drawBackdrop(pen, settings.reducedMotion ? 0 : performance.now() / 1000);
        const scale = Math.min(uncovered.width, uncovered.height) / (2 * FIELD + 4);
        const edge = FIELD + 0.5;
        pen.setTransform(scale, 0, 0, scale, uncovered.width / 2, uncovered.height / 2);
        Object.assign(pen, { fillStyle: "#23264d", font: "0.7px system-ui", textAlign: "center" });
        pen.fillRect(-edge, -edge, 2 * edge, 2 * edge);
        for (const [entity, { x, y }, { shape }] of scene.query(Runner, Look)) {
          pen.save();
          pen.translate(x, -y);
          pen.fillStyle = scene.has(entity, It) ? "#ff6b6b" : "#5cb8ff";
          pen.fill(SHAPES[shape]);
          pen.fillText(scene.owner(entity)?.name ?? "", 0, -0.8);
          pen.restore();
        }
        const left = 1 - scene.time / (scene.get(scene.root, Rules).seconds * 60);
        pen.fillStyle = "#ffc44d";
        pen.fillRect(-edge, edge, 2 * edge * Math.max(0, left), 0.25);
      },
    };
  },
});
