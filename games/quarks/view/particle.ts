import { colourOf, tint } from "./palette.ts";

const SPRITE_PIXELS = 128;
/** A sprite's width, in radii of the particle within its glow. */
const SPRITE_RADII = 6;
const sprites: HTMLCanvasElement[] = [];

/** Seat 0 has orbs and seat 1 has diamonds. */
function makeSprite(seat: number): HTMLCanvasElement {
  const sprite = Object.assign(document.createElement("canvas"), {
    width: SPRITE_PIXELS,
    height: SPRITE_PIXELS,
  });
  const pen = sprite.getContext("2d");
  if (!pen) return sprite;
  const scale = SPRITE_PIXELS / SPRITE_RADII;
  pen.setTransform(scale, 0, 0, scale, SPRITE_PIXELS / 2, SPRITE_PIXELS / 2);
  const glow = pen.createRadialGradient(0, 0, 0.6, 0, 0, SPRITE_RADII / 2);
  glow.addColorStop(0, tint(seat, 0.6));
  glow.addColorStop(0.4, tint(seat, 0.16));
  glow.addColorStop(1, tint(seat, 0));
  pen.fillStyle = glow;
  pen.fillRect(-SPRITE_RADII / 2, -SPRITE_RADII / 2, SPRITE_RADII, SPRITE_RADII);
  const core = pen.createRadialGradient(-0.2, -0.25, 0.1, 0, 0, 1);
  core.addColorStop(0, "#fff");
  core.addColorStop(1, colourOf(seat));
  pen.fillStyle = core;
  pen.fill(new Path2D(seat === 0 ? "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0" : "M0-1.35L1.1 0L0 1.35L-1.1 0z"));
  return sprite;
}

export function drawParticle(
  pen: CanvasRenderingContext2D,
  seat: number,
  x: number,
  y: number,
  radius: number,
): void {
  sprites[seat] ??= makeSprite(seat);
  const width = radius * SPRITE_RADII;
  pen.drawImage(sprites[seat], x - width / 2, y - width / 2, width, width);
}
