import { Camera, Color, LinearSRGBColorSpace, type WebGLRenderer } from "three";
import type { Point } from "trifulca/client";
import type { Viewport } from "../camera/framing.ts";
import type { Picture, Seam } from "../camera/picture.ts";
import { Triangles } from "./triangles.ts";

/** One coat of a divider. Sizes are shares of the screen's shorter side. With no colour, it takes the players'. */
interface Coat {
  readonly halfWidth: number;
  readonly blur: number;
  readonly opacity: number;
  readonly colour?: string;
}

const INK = "#15112b";
/** Each coat goes on every divider before the next does, so that they join cleanly. */
const COATS: readonly Coat[] = [
  { halfWidth: 0.012, blur: 0.05, opacity: 0.4, colour: INK },
  { halfWidth: 0.0125, blur: 0, opacity: 1, colour: INK },
  { halfWidth: 0.0096, blur: 0, opacity: 1 },
  { halfWidth: 0.0022, blur: 0, opacity: 1, colour: "#ffffff" },
];

/** The corners of two triangles: along a divider from 0 to 1, and across it from left to right. */
const QUAD = [
  [0, -1],
  [1, -1],
  [1, 1],
  [0, -1],
  [1, 1],
  [0, 1],
] as const;

const VERTEX = `
attribute vec2 place;
attribute vec4 form;
attribute vec3 leftColour;
attribute vec3 rightColour;
varying vec2 vPlace;
varying vec4 vForm;
varying vec3 vLeft;
varying vec3 vRight;
void main() {
  vPlace = place;
  vForm = form;
  vLeft = leftColour;
  vRight = rightColour;
  gl_Position = vec4(position, 1.0);
}`;

/** `place` is along and across the line, and `form` is its length, half width, blur and opacity. */
const FRAGMENT = `
varying vec2 vPlace;
varying vec4 vForm;
varying vec3 vLeft;
varying vec3 vRight;
void main() {
  float away = length(vec2(vPlace.x - clamp(vPlace.x, 0.0, vForm.x), vPlace.y));
  float edge = max(vForm.z, 1.4 * length(vec2(dFdx(vPlace.y), dFdy(vPlace.y)))) / 2.0;
  float cover = 1.0 - smoothstep(-edge, edge, away - vForm.y);
  gl_FragColor = vec4(vPlace.y < 0.0 ? vLeft : vRight, cover * vForm.w);
}`;

/** An end at the edge of the screen is carried on past it, so that its cap does not show. */
function overshoot(end: Point, other: Point, { width, height }: Viewport): Point {
  if (Math.min(end.x, end.y, width - end.x, height - end.y) > 0.5) return end;
  const share = (0.1 * Math.min(width, height)) / Math.hypot(end.x - other.x, end.y - other.y);
  return { x: end.x + (end.x - other.x) * share, y: end.y + (end.y - other.y) * share };
}

/** Paints the dividers over a finished picture: a white line between the colours of its two views, edged with ink. */
export class Seams {
  private readonly triangles = new Triangles(
    { position: 3, place: 2, form: 4, leftColour: 3, rightColour: 3 },
    { vertexShader: VERTEX, fragmentShader: FRAGMENT, transparent: true },
  );
  private readonly flat = new Camera();
  private readonly left = new Color();
  private readonly right = new Color();

  draw(gl: WebGLRenderer, { seams, viewport }: Picture): void {
    if (seams.length === 0) return;
    this.triangles.clear();
    for (const coat of COATS) for (const seam of seams) this.add(seam, coat, viewport);
    gl.render(this.triangles.mesh, this.flat);
  }

  private add(seam: Seam, coat: Coat, viewport: Viewport): void {
    const { width, height } = viewport;
    const { opacity } = seam;
    const from = overshoot(seam.from, seam.to, viewport);
    const to = overshoot(seam.to, seam.from, viewport);
    // These go to the canvas as they are, so they are kept from being converted.
    const left = this.left.setStyle(coat.colour ?? seam.left, LinearSRGBColorSpace).toArray();
    const right = this.right.setStyle(coat.colour ?? seam.right, LinearSRGBColorSpace).toArray();
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const alongX = (to.x - from.x) / length;
    const alongY = (to.y - from.y) / length;
    // A divider comes in as a hairline that widens, since see-through coats would show where they overlap.
    const size = Math.min(width, height) * opacity;
    const form = [length, coat.halfWidth * size, coat.blur * size, coat.opacity * Math.min(1, opacity * 3)];
    const reach = (coat.halfWidth + coat.blur / 2) * size + 3;
    for (const [end, side] of QUAD) {
      const along = end === 0 ? -reach : length + reach;
      const across = side * reach;
      const x = from.x + alongX * along - alongY * across;
      const y = from.y + alongY * along + alongX * across;
      this.triangles.addCorner(
        (2 * x) / width - 1,
        1 - (2 * y) / height,
        0,
        along,
        across,
        ...form,
        ...left,
        ...right,
      );
    }
  }
}
