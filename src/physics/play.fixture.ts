import {
  boxShape,
  type ConvexShape,
  type MoveContacts,
  type MoveOptions,
  Mover,
  type MoverSettings,
  type MovingBody,
  polygonShape,
  type SolidInit,
  Solids,
} from "./index.ts";

export const DT = 1 / 60;
export const round = (value: number): number => Math.round(value * 256) / 256 + 0;

/** A box by its edges. */
export function block(left: number, bottom: number, right: number, top: number, tag = 0): SolidInit {
  return { shape: boxShape(right - left, top - bottom), x: (left + right) / 2, y: (bottom + top) / 2, tag };
}

/** Ground whose surface runs from (x1, y1) to (x2, y2). */
export function ramp(x1: number, y1: number, x2: number, y2: number): SolidInit {
  const bottom = Math.min(y1, y2) - 1;
  return {
    shape: polygonShape([
      [x1, y1],
      [x2, y2],
      [x2, bottom],
      [x1, bottom],
    ]),
  };
}

export const FLOOR: SolidInit = block(-100, -1, 100, 0);

/** A body as a game runs it: gravity, a move, then rounding to 1/256. */
export class Player {
  readonly body: MovingBody;
  readonly solids: Solids;
  readonly mover: Mover;
  readonly shape: ConvexShape;

  constructor(level: SolidInit[], shape: ConvexShape, x: number, feet: number, settings?: MoverSettings) {
    this.solids = new Solids(level);
    this.mover = new Mover(settings);
    this.shape = shape;
    this.body = { x: round(x), y: round(feet - shape.minY), vx: 0, vy: 0 };
  }

  get feet(): number {
    return this.body.y + this.shape.minY;
  }

  /** Runs some ticks, holding `vx` if it is given, and returns each tick's contacts. */
  run(ticks: number, vx?: number, options?: MoveOptions): MoveContacts[] {
    return Array.from({ length: ticks }, () => this.tick(vx, options));
  }

  tick(vx?: number, options?: MoveOptions): MoveContacts {
    const { body } = this;
    body.vx = vx ?? body.vx;
    body.vy -= 30 * DT;
    const contacts = { ...this.mover.move(this.solids, this.shape, body, DT, options) };
    Object.assign(body, { x: round(body.x), y: round(body.y), vx: round(body.vx), vy: round(body.vy) });
    return contacts;
  }
}
