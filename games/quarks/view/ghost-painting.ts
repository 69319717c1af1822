/** A player's avatar, drawn round the origin with a head one unit in radius. */
import { TURN } from "./cell-painting.ts";
import { EMOTE_WORDS, type EmoteName } from "./emotes.ts";
import { colourOf, FONT, tint } from "./palette.ts";

const INK = "#10132e";
const ROUND_HEAD = "M-1 .9V0A1 1 0 0 1 1 0V.9";
const POINTED_HEAD = "M-1 .9V0Q-1-.5-.85-1.3L-.4-.85Q0-1 .4-.85L.85-1.3Q1-.5 1 0V.9";
const OPEN_SMILE = new Path2D("M-.28.36h.56a.28 .3 0 0 1-.56 0z");
const FROWN = new Path2D("M-.2.56q.2-.24.4 0q-.2-.1-.4 0z");
const MOUTHS: Readonly<Record<EmoteName | "rest", Path2D>> = {
  rest: new Path2D("M-.14.4q.14.18.28 0q-.14.07-.28 0z"),
  hello: OPEN_SMILE,
  laugh: OPEN_SMILE,
  bravo: OPEN_SMILE,
  wow: new Path2D("M-.15.52a.15 .2 0 1 0 .3 0a.15 .2 0 1 0-.3 0"),
  think: new Path2D("M-.1.5l.36-.07z"),
  oops: FROWN,
};

export interface GhostLook {
  readonly seat: number;
  /** From −1 to 1: how fast it moves to the right. */
  readonly lean: number;
  readonly face: EmoteName | undefined;
  readonly opacity: number;
  readonly seconds: number;
}

export function drawGhost(
  pen: CanvasRenderingContext2D,
  { seat, lean, face, opacity, seconds }: GhostLook,
): void {
  pen.save();
  pen.globalAlpha = opacity;
  pen.translate(0, 0.1 * Math.sin(seconds * (face === "laugh" ? 22 : 2.4) + seat * 2));
  pen.rotate(0.4 * lean);
  const halo = pen.createRadialGradient(0, 0, 0.7, 0, 0, 2.2);
  halo.addColorStop(0, tint(seat, 0.3));
  halo.addColorStop(1, tint(seat, 0));
  pen.fillStyle = halo;
  pen.fillRect(-2.2, -2.2, 4.4, 4.4);

  const body = new Path2D(seat === 0 ? ROUND_HEAD : POINTED_HEAD);
  for (let fold = 0; fold < 3; fold++) {
    const right = 1 - (fold * 2) / 3;
    const x = right - 1 / 3 - 0.4 * lean + 0.1 * Math.sin(seconds * 5 + fold * 2);
    const y = 1.4 + 0.1 * Math.cos(seconds * 4 + fold * 2);
    if (seat === 0) body.bezierCurveTo(x + 0.3, y + 0.1, x - 0.3, y + 0.1, right - 2 / 3, 0.9);
    else {
      body.lineTo(x, y);
      body.lineTo(right - 2 / 3, 0.9);
    }
  }
  const sheet = pen.createLinearGradient(0, -1.1, 0, 1.5);
  sheet.addColorStop(0, "#fff");
  sheet.addColorStop(0.55, colourOf(seat));
  sheet.addColorStop(1, tint(seat, 0.4));
  pen.fillStyle = sheet;
  pen.fill(body);

  pen.translate(0.2 * lean, 0);
  Object.assign(pen, {
    fillStyle: INK,
    strokeStyle: INK,
    lineWidth: 0.09,
    lineCap: "round",
    lineJoin: "round",
  });
  const isBlinking = (seconds + seat * 1.7 + 1) % 4.3 < 0.12;
  for (const x of [-0.38, 0.38]) {
    pen.beginPath();
    if (face === "laugh" || face === "bravo") {
      pen.arc(x, 0.05, 0.17, TURN / 2, 0);
      pen.stroke();
    } else {
      pen.ellipse(
        x,
        face === "think" ? -0.16 : -0.03,
        0.14,
        isBlinking ? 0.03 : face === "wow" ? 0.28 : 0.21,
        0,
        0,
        TURN,
      );
      pen.fill();
    }
  }
  pen.fill(MOUTHS[face ?? "rest"]);
  pen.stroke(MOUTHS[face ?? "rest"]);
  pen.restore();
}

/** In CSS pixels, with its tail at `x` and `y`, and kept within `width`. */
export function drawBubble(
  pen: CanvasRenderingContext2D,
  emote: EmoteName,
  x: number,
  y: number,
  width: number,
): void {
  Object.assign(pen, { font: `700 17px ${FONT}`, textAlign: "center", fillStyle: "#fff" });
  const half = pen.measureText(EMOTE_WORDS[emote]).width / 2 + 13;
  const middle = Math.max(half + 4, Math.min(width - half - 4, x));
  const top = Math.max(4, y - 42);
  pen.beginPath();
  pen.roundRect(middle - half, top, 2 * half, 34, 14);
  pen.moveTo(x + 7, top + 33);
  pen.lineTo(x, top + 42);
  pen.lineTo(x - 7, top + 33);
  pen.fill();
  pen.fillStyle = INK;
  pen.fillText(EMOTE_WORDS[emote], middle, top + 23);
}
