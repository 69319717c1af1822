/** Exits, checkpoints, springs, switches, doors and platforms. What works together has one colour. */
import type { CanvasRegion } from "trifulca/client";
import { objectBounds } from "trifulca/tiled";
import type { Box } from "../../rules/level/level.ts";
import { DANGER, mix, WHITE, withOpacity } from "../palette.ts";
import type { Fitting } from "../picture.ts";
import type { Stage } from "../stage.ts";
import { glowHazard, paintHazard, paintRover } from "./hazards.ts";
import {
  fillBox,
  fillDisc,
  fillGlow,
  fillPolygon,
  fillShaft,
  type Pen,
  strokeBox,
  TURN,
  trace,
} from "./pen.ts";

type Of<Kind> = Fitting & { readonly kind: Kind };

const footOf = ({ y, height }: Box): number => y - height / 2;
/** A box that stands on another's foot. */
const standing = (on: Box, width: number, height: number): Box => ({
  x: on.x,
  y: footOf(on) + height / 2,
  width,
  height,
});
const lampOf = (checkpoint: Box): { x: number; y: number } => ({
  x: checkpoint.x,
  y: footOf(checkpoint) + 1.7,
});

/** The part of a door that is there. An upright one rises into its lintel, and a level one draws back to the left. */
function leafOf({ x, y, width, height, shut }: Of<"door" | "bridge">): Box {
  return height > width
    ? { x, y: y + (height * (1 - shut)) / 2, width, height: height * shut }
    : { x: x - (width * (1 - shut)) / 2, y, width: width * shut, height };
}

function paintExit(pen: Pen, exit: Box, seconds: number): void {
  fillShaft(pen, exit, WHITE, 0.6);
  pen.strokeStyle = WHITE;
  strokeBox(pen, exit, 0.1);
  for (const offset of [0, 1 / 3, 2 / 3]) {
    const left = 1 - ((seconds * 0.35 + offset) % 1);
    pen.strokeStyle = withOpacity(WHITE, 0.8 * left);
    strokeBox(pen, { ...exit, width: exit.width * left, height: exit.height * left }, 0.04 * left + 0.01);
  }
  const [x, y] = [exit.x, exit.y + exit.height / 2 + 0.4 + 0.1 * Math.sin(seconds * 3)];
  pen.fillStyle = WHITE;
  fillPolygon(pen, [x, y], [x + 0.26, y + 0.3], [x - 0.26, y + 0.3]);
}

function paintCheckpoint(pen: Pen, checkpoint: Of<"checkpoint">, ground: string, seconds: number): void {
  const { x, y } = lampOf(checkpoint);
  const reach = checkpoint.isLit ? 0.34 + 0.03 * Math.sin(seconds * 3) : 0.27;
  pen.fillStyle = ground;
  fillBox(pen, standing(checkpoint, 0.08, 1.3));
  fillBox(pen, standing(checkpoint, 0.44, 0.14));
  pen.fillStyle = checkpoint.isLit ? mix(checkpoint.colour, WHITE, 0.45) : withOpacity(WHITE, 0.15);
  fillPolygon(pen, [x, y - reach], [x + reach, y], [x, y + reach], [x - reach, y]);
  pen.closePath();
  Object.assign(pen, { strokeStyle: WHITE, lineWidth: 0.06 });
  pen.stroke();
}

function paintSpring(pen: Pen, spring: Of<"spring">, seconds: number): void {
  const { x, width, recoil, colour } = spring;
  const tall = 0.55 + 0.6 * recoil * Math.abs(Math.cos((1 - recoil) * 8));
  const foot = footOf(spring);
  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: 0.06, lineJoin: "round" });
  pen.beginPath();
  for (let bend = 0; bend <= 4; bend++)
    pen.lineTo(x + (bend % 2 ? 0.2 : -0.2), foot + ((tall - 0.1) * bend) / 4);
  pen.stroke();
  fillBox(pen, { x, y: foot + tall - 0.07, width, height: 0.14 });
  for (const offset of [0, 0.5]) {
    const age = (seconds * 0.8 + offset + 0.2) % 1;
    const y = foot + 0.8 + age;
    pen.strokeStyle = withOpacity(colour, Math.sin(age * Math.PI));
    pen.beginPath();
    // biome-ignore format: one line reads better
    trace(pen, [[x - 0.25, y], [x, y + 0.2], [x + 0.25, y]]);
    pen.stroke();
  }
}

function paintSwitch(pen: Pen, each: Of<"plate" | "timer" | "lever">, ground: string): void {
  const { x, kind, width, colour, charge, isHeld } = each;
  const foot = footOf(each);
  const lit = charge > 0 ? mix(colour, WHITE, 0.45) : colour;
  Object.assign(pen, { fillStyle: lit, strokeStyle: lit, lineWidth: 0.1 });
  if (kind === "lever") {
    const knob = { x: x + (charge > 0 ? 0.42 : -0.42), y: foot + 0.8 };
    pen.beginPath();
    pen.moveTo(x, foot + 0.1);
    pen.lineTo(knob.x, knob.y);
    pen.stroke();
    fillDisc(pen, knob, 0.18);
    pen.fillStyle = ground;
    fillBox(pen, standing(each, 0.7, 0.22));
    return;
  }
  fillBox(pen, standing(each, width * 0.86, isHeld ? 0.13 : 0.28));
  if (kind === "timer") {
    const dial = { x, y: foot + 1.7 };
    pen.beginPath();
    pen.moveTo(dial.x, dial.y);
    pen.arc(dial.x, dial.y, 0.26, TURN / 4, TURN / 4 + TURN * Math.max(charge, 0.04));
    pen.fill();
    pen.beginPath();
    pen.arc(dial.x, dial.y, 0.35, 0, TURN);
    pen.lineWidth = 0.06;
    pen.stroke();
  }
  pen.fillStyle = ground;
  fillBox(pen, standing(each, width + 0.1, 0.07));
}

function paintDoor(pen: Pen, door: Of<"door" | "bridge">, ground: string): void {
  const leaf = leafOf(door);
  pen.strokeStyle = withOpacity(door.colour, 0.75);
  pen.setLineDash([0.16, 0.14]);
  if (door.shut < 1) strokeBox(pen, door, 0.05);
  pen.setLineDash([]);
  if (door.shut <= 0) return;
  pen.fillStyle = mix(door.colour, ground, 0.55);
  fillBox(pen, leaf);
  Object.assign(pen, { strokeStyle: door.colour, fillStyle: door.colour });
  strokeBox(pen, leaf, Math.min(0.09, leaf.width / 2, leaf.height / 2));
  const isUpright = door.height > door.width;
  const length = isUpright ? leaf.height : leaf.width;
  for (let along = 0.5; along < Math.min(length - 0.2, 100); along += 0.5) {
    if (isUpright)
      fillBox(pen, { x: leaf.x, y: footOf(leaf) + along, width: leaf.width * 0.45, height: 0.08 });
    else fillBox(pen, { x: leaf.x + length / 2 - along, y: leaf.y, width: 0.08, height: leaf.height * 0.45 });
  }
}

/** The way that something travels, as a dotted line. */
export function paintTrack(pen: Pen, fitting: Fitting): void {
  if (!("path" in fitting)) return;
  pen.save();
  Object.assign(pen, { strokeStyle: withOpacity(fitting.colour, 0.4 * fitting.opacity), lineWidth: 0.07 });
  pen.setLineDash([0.07, 0.3]);
  pen.beginPath();
  for (const { x, y } of fitting.path) pen.lineTo(x, y);
  pen.stroke();
  pen.restore();
}

/** Returns false if the map has no picture for it. */
function paintOwnArt(
  pen: Pen,
  region: CanvasRegion,
  fitting: Of<"platform" | "rover">,
  { art }: Stage,
  seconds: number,
): boolean {
  const object = fitting.art;
  if (!object || !art) return false;
  const { scale } = art.level;
  const { x, y, width, height } = objectBounds(object);
  region.inMap(scale, () => {
    pen.translate(fitting.x / scale - x - width / 2, -fitting.y / scale - y - height / 2);
    art.painter.drawObject(pen, object, seconds);
  });
  return true;
}

export function paintFitting(
  pen: Pen,
  region: CanvasRegion,
  fitting: Fitting,
  stage: Stage,
  seconds: number,
): void {
  const { ground } = stage.palette;
  pen.save();
  pen.globalAlpha = fitting.opacity;
  switch (fitting.kind) {
    case "exit":
      paintExit(pen, fitting, seconds);
      break;
    case "checkpoint":
      paintCheckpoint(pen, fitting, ground, seconds);
      break;
    case "spring":
      paintSpring(pen, fitting, seconds);
      break;
    case "hazard":
      paintHazard(pen, region, fitting, seconds);
      break;
    case "rover":
      if (!paintOwnArt(pen, region, fitting, stage, seconds)) paintRover(pen, region, fitting, seconds);
      break;
    case "platform":
      if (paintOwnArt(pen, region, fitting, stage, seconds)) break;
      pen.fillStyle = ground;
      fillBox(pen, fitting);
      pen.fillStyle = fitting.colour;
      fillBox(pen, { ...fitting, y: fitting.y + fitting.height / 2 - 0.06, height: 0.12 });
      break;
    case "door":
    case "bridge":
      paintDoor(pen, fitting, ground);
      break;
    default:
      paintSwitch(pen, fitting, ground);
  }
  pen.restore();
}

/** The part of it that casts a shadow, if any does. */
export function bulkOf(fitting: Fitting): Box | undefined {
  if (fitting.kind === "platform") return fitting;
  return "shut" in fitting && fitting.shut > 0 ? leafOf(fitting) : undefined;
}

/** Paints the light that it sheds on the sky. */
export function glowFitting(pen: Pen, fitting: Fitting): void {
  const { colour, opacity } = fitting;
  if (fitting.kind === "exit") fillGlow(pen, fitting, 2.5 + fitting.height, WHITE, 0.7);
  else if (fitting.kind === "hazard") glowHazard(pen, fitting);
  else if (fitting.kind === "rover") fillGlow(pen, fitting, 1 + fitting.width, DANGER, 0.8 * opacity);
  else if (fitting.kind === "checkpoint" && fitting.isLit)
    fillGlow(pen, lampOf(fitting), 2.6, mix(colour, WHITE, 0.4), 0.95);
  else if ("charge" in fitting)
    fillShaft(pen, standing(fitting, fitting.width, 1.6), colour, fitting.charge > 0 ? 0.8 : 0.35);
}
