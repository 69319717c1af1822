import { type Command, type Fields, type Message, TICKS_PER_SECOND } from "trifulca";
import {
  element,
  type Frame,
  type Renderer,
  type Scene,
  Speaker,
  type Tune,
  type ViewContext,
} from "trifulca/client";
import { scoreOf } from "../rules/board.ts";
import { Emote, Place, Resign } from "../rules/commands.ts";
import { cellsOf, SEATS } from "../rules/components.ts";
import { Pointer, Pointers } from "../rules/pointers.ts";
import { Backdrop } from "./backdrop.ts";
import { type BoardLook, drawBoard } from "./board-painting.ts";
import { Ghost } from "./ghosts.ts";
import { logo } from "./help.ts";
import { Hud, type HudActions } from "./hud.ts";
import { PointerSender, type Spot } from "./pointing.ts";
import { Reader, type Showing } from "./showing.ts";
import { hear, SOUNDS } from "./sounds.ts";
import { Steering } from "./steering.ts";

const MOST_PIXEL_RATIO = 2;

function aimAt(
  spot: Spot | undefined,
  { mayMove, own, rules: { size }, playback, moment }: Showing,
): BoardLook["aim"] {
  if (!spot || !mayMove || own === undefined || Math.min(spot.x, spot.y) < 0 || Math.max(spot.x, spot.y) >= 1)
    return undefined;
  const cell = Math.floor(spot.y * size) * size + Math.floor(spot.x * size);
  return playback.board.allows(moment.cells, own, cell) ? { cell, seat: own } : undefined;
}

export class QuarksRenderer implements Renderer<Fields, unknown> {
  readonly logo = logo;
  private readonly context: ViewContext<unknown>;
  private readonly canvas = Object.assign(element("canvas", "q-canvas"), { ariaHidden: "true" });
  private readonly backdrop = new Backdrop();
  private readonly speaker: Speaker;
  private readonly hud: Hud;
  private readonly steering: Steering;
  private readonly sender: PointerSender;
  private match:
    | { readonly number: number; readonly reader: Reader; readonly ghosts: readonly Ghost[] }
    | undefined;
  private showing: Showing | undefined;
  /** While a move is on its way, a second click would be out of turn. */
  private isPlacing = false;

  constructor(context: ViewContext<unknown>, tune: Tune) {
    const actions: HudActions = {
      play: (cell) => void this.place(cell),
      emote: (emote) => void this.give(Emote({ emote })),
      resign: () => void this.give(Resign()),
    };
    this.context = context;
    this.speaker = new Speaker(context.settings);
    this.speaker.setTune(tune);
    this.hud = new Hud(actions);
    this.steering = new Steering(context.container, this.hud.grid, actions);
    this.sender = new PointerSender((spot) =>
      context.send(Pointer({ ...spot, present: spot !== undefined })),
    );
    context.container.append(this.hud.root, this.canvas);
  }

  draw(scene: Scene<Fields, unknown> | undefined, frame: Frame): void {
    if (this.match?.number !== frame.match) {
      this.match = { number: frame.match, reader: new Reader(), ghosts: SEATS.map(() => new Ghost()) };
      this.showing = undefined;
    }
    const showing = scene && this.match.reader.read(scene);
    if (showing && this.showing) hear(this.speaker, this.showing, showing);
    this.showing = showing;
    this.hud.update(showing, frame);
    this.canvas.classList.toggle("q-backdrop", !showing);

    const board = this.hud.grid.root.getBoundingClientRect();
    const steers =
      showing?.own !== undefined &&
      frame.phase === "playing" &&
      !this.context.container.inert &&
      !this.hud.help.open;
    const spot = this.steering.update(steers, board, showing?.rules.size ?? 1);
    const pen = this.clearedPen(frame);
    if (!pen) return;
    if (!showing) this.backdrop.draw(pen, frame);
    else if (board.width > 0) this.drawMatch(pen, showing, spot, board, frame);
  }

  onMessage(message: Message): void {
    const pointers = message.as(Pointers);
    if (!pointers) return;
    for (const [seat, spot] of [pointers.first, pointers.second].entries()) {
      const ghost = this.match?.ghosts[seat];
      if (ghost) ghost.pointer = spot.present ? spot : undefined;
    }
  }

  onMenu(): void {
    this.speaker.play(SOUNDS.menu);
  }

  summary(scene: Scene<Fields, unknown>, seat: number): string {
    const score = scoreOf(cellsOf(scene), seat);
    return `${score} ${score === 1 ? "particle" : "particles"}`;
  }

  private drawMatch(
    pen: CanvasRenderingContext2D,
    showing: Showing,
    spot: Spot | undefined,
    board: DOMRect,
    frame: Frame,
  ): void {
    const { playback, moment, rules, sides, own, time } = showing;
    pen.save();
    pen.translate(board.x, board.y);
    pen.scale(board.width / rules.size, board.width / rules.size);
    const aim = this.steering.isTouch ? undefined : aimAt(spot, showing);
    drawBoard(pen, {
      playback,
      moment,
      aim,
      seconds: time / TICKS_PER_SECOND,
      calm: frame.settings.reducedMotion,
    });
    pen.restore();

    // The host would take a hot seat's one pointer for the first player's.
    if (sides.filter(({ local }) => local).length === 1) this.sender.update(spot, frame.deltaSeconds);
    for (const side of sides) {
      const [ghost, plate] = [this.match?.ghosts[side.seat], this.hud.plates[side.seat]];
      if (!ghost || !plate) continue;
      if (side.local) ghost.pointer = side.seat === own ? spot : undefined;
      ghost.draw(pen, showing, side, board, plate.perch.getBoundingClientRect(), frame);
    }
  }

  /** It draws in CSS pixels. */
  private clearedPen({ width, height, settings }: Frame): CanvasRenderingContext2D | null {
    const { canvas } = this;
    const ratio = settings.quality === "basic" ? 1 : Math.min(MOST_PIXEL_RATIO, devicePixelRatio);
    const pixels = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
    const pen = canvas.getContext("2d");
    pen?.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen?.clearRect(0, 0, width, height);
    return pen;
  }

  private async place(cell: number): Promise<void> {
    if (this.isPlacing) return;
    this.isPlacing = true;
    await this.give(Place({ cell }));
    this.isPlacing = false;
  }

  private async give(command: Command): Promise<void> {
    const seat = this.showing?.own;
    const refusal = seat === undefined ? "You are only watching." : await this.context.command(command, seat);
    this.hud.refuse(refusal ?? "");
    if (refusal !== undefined) this.speaker.play(SOUNDS.refusal);
  }
}
