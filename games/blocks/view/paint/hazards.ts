import type { CanvasRegion } from "trifulca/client";
import type { Box } from "../../rules/level/level.ts";
import { DANGER, mix, WHITE } from "../palette.ts";
import { fillBox, fillPolygon, fillShaft, type Pen, TURN } from "./pen.ts";
import { scatter } from "./scatter.ts";

const TOOTH = 0.5;
const DEEP = mix(DANGER, "#30001c", 0.55);
const HOT = mix(DANGER, WHITE, 0.55);

/** A row of teeth along the top of a box, which rise and fall in a wave. Only those in sight are drawn. */
function fillTeeth(pen: Pen, { visible }: CanvasRegion, box: Box, tall: number, phase: number): void {
  const count = Math.max(1, Math.round(box.width / TOOTH));
  const [left, step, root] = [box.x - box.width / 2, box.width / count, box.y + box.height / 2 - tall];
  const first = Math.max(0, Math.floor((visible.left - left) / step));
  const last = Math.min(count, Math.ceil((visible.right - left) / step));
  pen.beginPath();
  pen.moveTo(left + first * step, box.y - box.height / 2);
  pen.lineTo(left + first * step, root);
  for (let tooth = first; tooth < last; tooth++) {
    pen.lineTo(left + (tooth + 0.5) * step, root + tall * (0.85 + 0.2 * Math.sin(phase + tooth * 0.9)));
    pen.lineTo(left + (tooth + 1) * step, root);
  }
  pen.lineTo(left + last * step, box.y - box.height / 2);
  pen.fill();
}

/** An upright hazard is a crackling bar, since teeth on its top would say too little. */
function paintBar(pen: Pen, box: Box, seconds: number): void {
  pen.fillStyle = DANGER;
  fillBox(pen, box);
  const count = Math.min(200, Math.ceil(box.height / 0.35));
  pen.beginPath();
  for (let kink = 0; kink <= count; kink++) {
    const sway = (kink % 2 ? 1 : -1) * (0.2 + 0.12 * Math.sin(seconds * 5 + kink));
    pen.lineTo(box.x + sway * Math.min(1, box.width), box.y + box.height * (kink / count - 0.5));
  }
  Object.assign(pen, { strokeStyle: HOT, lineWidth: 0.07 });
  pen.stroke();
}

export function paintHazard(pen: Pen, region: CanvasRegion, box: Box, seconds: number): void {
  if (box.height > 1.5 * box.width) {
    paintBar(pen, box, seconds);
    return;
  }
  const [tall, top] = [Math.min(0.5, box.height), box.y + box.height / 2];
  const fill = pen.createLinearGradient(0, top, 0, top - Math.max(0.9, Math.min(2, box.height)));
  fill.addColorStop(0, HOT);
  fill.addColorStop(0.3, DANGER);
  fill.addColorStop(1, DEEP);
  pen.fillStyle = fill;
  fillTeeth(pen, region, box, tall, seconds * 4);
  pen.fillStyle = HOT;
  const left = box.x - box.width / 2;
  const last = Math.min(box.width, region.visible.right - left);
  for (let spark = Math.max(0, Math.floor(region.visible.left - left)); spark < last; spark++) {
    const age = (seconds * 0.45 + scatter(spark, Math.round(left))) % 1;
    const size = 0.12 * (1 - age);
    const x = left + Math.min(box.width, spark + scatter(spark, 3));
    fillBox(pen, { x, y: top + age * 1.6, width: size, height: size });
  }
}

export function glowHazard(pen: Pen, box: Box): void {
  fillShaft(pen, { ...box, y: box.y + box.height / 2 + 0.6, height: 2.2 }, DANGER, 0.6);
}

/** A hazard that travels is a spinning saw, unless it is far from square. */
export function paintRover(pen: Pen, region: CanvasRegion, box: Box, seconds: number): void {
  const { x, y, width, height } = box;
  if (Math.max(width, height) > 1.5 * Math.min(width, height)) {
    paintHazard(pen, region, box, seconds);
    return;
  }
  const star = (size: number, turn: number): [number, number][] =>
    Array.from({ length: 16 }, (_, corner) => {
      const [angle, reach] = [turn + (corner * TURN) / 16, size * (corner % 2 ? 0.44 : 0.64)];
      return [x + Math.cos(angle) * reach * width, y + Math.sin(angle) * reach * height];
    });
  pen.fillStyle = DANGER;
  fillPolygon(pen, ...star(1, -seconds * 4));
  pen.fillStyle = HOT;
  fillPolygon(pen, ...star(0.42, seconds * 3));
}
