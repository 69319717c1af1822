/** The board and its reactions, drawn in units of one cell from its top left corner. */
import { ownerOf } from "../rules/board.ts";
import { drawCell, PARTICLE_RADIUS, scatter, TURN, tileOf } from "./cell-painting.ts";
import { tint } from "./palette.ts";
import { drawParticle } from "./particle.ts";
import type { Moment, Playback } from "./playback.ts";

const FLASH_TICKS = 16;
const SPARKS = 14;
const CORNER_MARK = new Path2D("M.2-.5h.16q.14 0 .14.14v.16");

export interface BoardLook {
  readonly playback: Playback;
  readonly moment: Moment;
  readonly seconds: number;
  readonly calm: boolean;
  /** The cell that a local player is about to play. */
  readonly aim?: { readonly cell: number; readonly seat: number };
}

export const centreOf = (cell: number, size: number): [number, number] => [
  (cell % size) + 0.5,
  Math.floor(cell / size) + 0.5,
];

function atCell(pen: CanvasRenderingContext2D, cell: number, size: number, draw: () => void): void {
  pen.save();
  pen.translate(...centreOf(cell, size));
  draw();
  pen.restore();
}

function drawBlast(pen: CanvasRenderingContext2D, seat: number, cell: number, progress: number): void {
  const fade = 1 - progress;
  const radius = 0.25 + 1.45 * (1 - fade ** 2);
  const shock = pen.createRadialGradient(0, 0, radius * 0.55, 0, 0, radius);
  shock.addColorStop(0, tint(seat, 0));
  shock.addColorStop(0.93, tint(seat, 0.4 * fade));
  shock.addColorStop(1, tint(seat, 0.9 * fade));
  pen.fillStyle = shock;
  pen.beginPath();
  pen.arc(0, 0, radius, 0, TURN);
  pen.fill();
  pen.beginPath();
  for (let spark = 0; spark < SPARKS; spark++) {
    const angle = (spark / SPARKS) * TURN + scatter(cell + spark / 3);
    const reach = radius * (0.85 + 0.35 * scatter(cell * 3 + spark));
    const tail = reach - 0.3 * fade;
    pen.moveTo(Math.cos(angle) * tail, Math.sin(angle) * tail);
    pen.lineTo(Math.cos(angle) * reach, Math.sin(angle) * reach);
  }
  Object.assign(pen, { strokeStyle: `rgb(255 255 255 / ${fade})`, lineWidth: 0.014 }).stroke();
}

function drawWave(
  pen: CanvasRenderingContext2D,
  { playback: { board, move }, moment: { wave }, calm }: BoardLook,
): void {
  if (!wave || !move) return;
  const { size, reaction } = board.rules;
  const along = 1 - (1 - Math.min(1, wave.flown)) ** 2;
  pen.globalCompositeOperation = "lighter";
  for (const cell of wave.reacting) {
    if (!calm) atCell(pen, cell, size, () => drawBlast(pen, move.seat, cell, wave.progress));
    if (wave.flown >= 1) continue;
    const [x, y] = centreOf(cell, size);
    // Under the plain rule the particles burn up on their way.
    const radius = PARTICLE_RADIUS * (reaction === "plain" ? 1.5 * (1 - along) : 1.5);
    for (const next of board.around(cell)) {
      const [toX, toY] = centreOf(next, size);
      const at = (share: number): [number, number] => [x + (toX - x) * share, y + (toY - y) * share];
      pen.beginPath();
      pen.moveTo(...at(along * 0.55));
      pen.lineTo(...at(along));
      Object.assign(pen, { strokeStyle: tint(move.seat, 0.5), lineWidth: 0.05 }).stroke();
      drawParticle(pen, move.seat, ...at(along), radius);
    }
  }
}

/** Outlines the cell, and if it would react, those that it would take. */
function drawAim(
  pen: CanvasRenderingContext2D,
  { playback: { board }, moment: { cells }, aim }: BoardLook,
): void {
  if (!aim) return;
  const reacts = Math.abs(cells[aim.cell] ?? 0) >= board.capacity(aim.cell);
  for (const cell of [aim.cell, ...(reacts ? board.around(aim.cell) : [])]) {
    atCell(pen, cell, board.rules.size, () => {
      const tile = tileOf(ownerOf(cells[cell] ?? 0));
      pen.fillStyle = tint(aim.seat, 0.14);
      pen.fill(tile);
      if (cell !== aim.cell) pen.setLineDash([0.05, 0.06]);
      Object.assign(pen, { strokeStyle: tint(aim.seat, 0.95), lineWidth: 0.02 }).stroke(tile);
    });
  }
}

export function drawBoard(pen: CanvasRenderingContext2D, look: BoardLook): void {
  const { playback, moment, calm } = look;
  const { board, move } = playback;
  const { size } = board.rules;
  const seconds = calm ? 0 : look.seconds;
  pen.save();
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  if (moment.wave && !calm) {
    const force = Math.min(0.04, 0.012 * moment.wave.reacting.length) * (1 - moment.wave.progress) ** 2;
    pen.translate(Math.sin(seconds * 71) * force, Math.cos(seconds * 53) * force);
  }
  const lastFlash = calm ? 0 : Math.max(0, 1 - moment.struckTicks / FLASH_TICKS) ** 2;
  for (const [cell, charge] of moment.cells.entries()) {
    const flash = moment.struck.includes(cell) ? lastFlash : 0;
    atCell(pen, cell, size, () => {
      pen.scale(1 + 0.07 * flash, 1 + 0.07 * flash);
      drawCell(pen, { cell, charge, capacity: board.capacity(cell), flash, seconds });
    });
  }
  drawAim(pen, look);
  if (move) {
    atCell(pen, move.cell, size, () => {
      Object.assign(pen, { strokeStyle: "#fff", lineWidth: 0.024 });
      for (let corner = 0; corner < 4; corner++) {
        pen.stroke(CORNER_MARK);
        pen.rotate(TURN / 4);
      }
    });
  }
  drawWave(pen, look);
  pen.restore();
}
