import type { Point } from "trifulca/client";
import { fillGlow, type Pen, strokeBox } from "../paint/pen.ts";
import { WHITE, withOpacity } from "../palette.ts";

const SECONDS = 0.4;

/** Light that comes at once and dies away: a beam between two points, or a square ring that spreads from one. */
export class Flashes {
  private all: {
    readonly from: Point;
    readonly to: Point | undefined;
    readonly colour: string;
    left: number;
  }[] = [];

  add(colour: string, from: Point, to?: Point): void {
    this.all.push({ from, to, colour, left: 1 });
  }

  advance(seconds: number): void {
    for (const flash of this.all) flash.left -= seconds / SECONDS;
    this.all = this.all.filter(({ left }) => left > 0);
  }

  glow(pen: Pen): void {
    for (const { from, to, colour, left } of this.all) fillGlow(pen, to ?? from, to ? 1.8 : 4, colour, left);
  }

  paint(pen: Pen): void {
    for (const { from, to, colour, left } of this.all) {
      if (!to) {
        const size = 1 + 3 * (1 - left * left);
        pen.strokeStyle = withOpacity(colour, left);
        strokeBox(pen, { x: from.x, y: from.y, width: size, height: size }, 0.16 * left);
        continue;
      }
      pen.beginPath();
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
      Object.assign(pen, { strokeStyle: withOpacity(colour, 0.7 * left), lineWidth: 0.42 * left });
      pen.stroke();
      Object.assign(pen, { strokeStyle: withOpacity(WHITE, 1.5 * left), lineWidth: 0.14 * left });
      pen.stroke();
    }
  }
}
