import { TICKS_PER_SECOND } from "trifulca";
import type { Frame } from "trifulca/client";
import { Board, holdsAll } from "../rules/board.ts";
import { chainTicks } from "../rules/timing.ts";
import { drawBoard } from "./board-painting.ts";
import { Playback } from "./playback.ts";

const BOARD = new Board({ size: 8, steal: false, reaction: "chain" });
const PAUSE_TICKS = 50;

function crowdedCells(): number[] {
  return Array.from({ length: BOARD.cellCount }, (_, cell) => {
    const sign = (cell % BOARD.rules.size) + Math.random() * 3 < 5 ? 1 : -1;
    return sign * Math.floor(Math.random() * (BOARD.capacity(cell) + 1));
  });
}

/** A board that plays itself behind the title and set-up. */
export class Backdrop {
  private playback = new Playback(BOARD, crowdedCells());
  private time = 0;

  draw(pen: CanvasRenderingContext2D, { width, height, deltaSeconds, settings }: Frame): void {
    const calm = settings.reducedMotion;
    if (!calm) this.time += deltaSeconds * TICKS_PER_SECOND;
    const { move, waveCount } = this.playback;
    if (this.time > (move?.tick ?? 0) + chainTicks(waveCount) + PAUSE_TICKS) this.playOn();
    const { playback, time } = this;
    const { size } = BOARD.rules;
    const scale = (1.2 * Math.max(width, height)) / size;
    pen.translate(width / 2, height / 2);
    pen.rotate(-0.14);
    pen.scale(scale, scale);
    pen.translate(-size / 2, -size / 2);
    drawBoard(pen, { playback, moment: playback.at(time), seconds: time / TICKS_PER_SECOND, calm });
  }

  private playOn(): void {
    const { playback, time } = this;
    const seat = 1 - (playback.move?.seat ?? 1);
    const shown = playback.at(time).cells;
    const before = holdsAll(shown, 1 - seat) ? crowdedCells() : [...shown];
    const cells = Int8Array.from(before);
    const moves = BOARD.moves(cells, seat);
    const cell = moves[Math.floor(Math.random() * moves.length)] ?? 0;
    BOARD.play(cells, seat, cell);
    this.playback = new Playback(BOARD, [...cells], { seat, cell, tick: time, before });
  }
}
