/** One cell, drawn round the origin in a square one unit wide. */
import { ownerOf } from "../rules/board.ts";
import { colourOf, FONT, tint } from "./palette.ts";
import { drawParticle } from "./particle.ts";

export const TURN = 2 * Math.PI;
export const PARTICLE_RADIUS = 0.052;
const ORBIT = 0.3;
const ROUND_TILE = new Path2D(
  "M-.3-.465h.6q.165 0 .165.165v.6q0 .165-.165.165h-.6q-.165 0-.165-.165v-.6q0-.165.165-.165z",
);
const CUT_TILE = new Path2D("M-.335-.465h.67l.13.13v.67l-.13.13h-.67l-.13-.13v-.67z");
/** Text is drawn this much larger and scaled down, since browsers round tiny font sizes. */
const TEXT_SCALE = 100;

export const tileOf = (owner: number | undefined): Path2D => (owner === 1 ? CUT_TILE : ROUND_TILE);

export interface CellLook {
  readonly cell: number;
  readonly charge: number;
  readonly capacity: number;
  /** From 1 as a particle lands, to 0. */
  readonly flash: number;
  /** It stands still under reduced motion. */
  readonly seconds: number;
}

/** From −1 to 1, and the same for the same number. */
export function scatter(seed: number): number {
  return (Math.sin(seed * 127.1) * 43758.5453) % 1;
}

function drawLightning(pen: CanvasRenderingContext2D, owner: number, { cell, seconds }: CellLook): void {
  const beat = Math.floor(seconds * 11) + cell * 37;
  pen.beginPath();
  for (let bolt = 0; bolt < 4; bolt++) {
    const seed = beat * 4 + bolt;
    const heading = (bolt / 4) * TURN + scatter(seed) * 0.9;
    for (let joint = 0; joint <= 5; joint++) {
      const angle = heading + scatter(seed + joint / 7) * 0.24;
      const radius = 0.17 + joint * 0.056;
      pen[joint === 0 ? "moveTo" : "lineTo"](Math.cos(angle) * radius, Math.sin(angle) * radius);
    }
  }
  Object.assign(pen, { strokeStyle: tint(owner, 0.45), lineWidth: 0.04 }).stroke();
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: 0.011 }).stroke();
}

/** An orbit has a place for each particle that the cell can hold, so the gaps show how near it is to reacting. */
function drawOrbit(
  pen: CanvasRenderingContext2D,
  { cell, charge, capacity, seconds, flash }: CellLook,
): void {
  const owner = ownerOf(charge);
  const count = Math.abs(charge);
  const places = Math.max(capacity, count);
  const speed = Math.sign(charge) * (0.35 + 1.5 * (count / capacity) ** 3);
  const radius = ORBIT + 0.04 * flash;
  pen.beginPath();
  pen.arc(0, 0, radius, 0, TURN);
  pen.strokeStyle = owner === undefined ? "#ffffff17" : tint(owner, 0.25);
  pen.lineWidth = 0.008;
  pen.stroke();
  pen.fillStyle = owner === undefined ? "#9fa8f099" : tint(owner, 0.5);
  for (let place = 0; place < places; place++) {
    const angle = (place / places - 0.25) * TURN + (count > 0 ? cell : 0) + seconds * speed;
    const [x, y] = [Math.cos(angle) * radius, Math.sin(angle) * radius];
    if (owner !== undefined && place < count) drawParticle(pen, owner, x, y, PARTICLE_RADIUS);
    else {
      pen.beginPath();
      pen.arc(x, y, 0.021, 0, TURN);
      pen.fill();
    }
  }
}

export function drawCell(pen: CanvasRenderingContext2D, look: CellLook): void {
  const { charge, capacity, flash } = look;
  const owner = ownerOf(charge);
  const count = Math.abs(charge);
  const tile = tileOf(owner);
  pen.fillStyle = owner === undefined ? "#1b2148dd" : "#0d1028";
  pen.fill(tile);
  if (owner === undefined) {
    Object.assign(pen, { strokeStyle: "#8f97d659", lineWidth: 0.012 }).stroke(tile);
    drawOrbit(pen, look);
    return;
  }

  const isFull = count >= capacity;
  const heat = Math.min(1.2, count / capacity);
  const glow = pen.createRadialGradient(0, 0, 0.1, 0, 0, 0.66);
  glow.addColorStop(0, tint(owner, 0.04 + 0.1 * heat + 0.5 * flash));
  glow.addColorStop(1, tint(owner, 0.16 + 0.3 * heat + 0.4 * flash));
  pen.fillStyle = glow;
  pen.fill(tile);
  if (isFull) Object.assign(pen, { strokeStyle: tint(owner, 0.25), lineWidth: 0.07 }).stroke(tile);
  pen.strokeStyle = isFull ? colourOf(owner) : tint(owner, 0.35 + 0.35 * heat);
  pen.lineWidth = isFull ? 0.024 : 0.012;
  pen.stroke(tile);
  if (isFull) drawLightning(pen, owner, look);
  drawOrbit(pen, look);

  const scale = (1 + 0.35 * flash) / TEXT_SCALE;
  pen.scale(scale, scale);
  Object.assign(pen, { font: `700 27px ${FONT}`, textAlign: "center", fillStyle: "#fff" });
  pen.fillText(String(count), 0, 9.6);
}
