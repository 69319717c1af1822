import { LinearFilter, MathUtils, RepeatWrapping, SRGBColorSpace, type Texture } from "three";
import type { Shot } from "../camera/framing.ts";
import { type Brush, disc, graded, paint } from "../painting.ts";

const WIDTH = 2048;
const HEIGHT = 1024;
/** Turns of the panorama. */
const DRIFT_PER_SECOND = 0.0016;
const PARALLAX_PER_METRE = 0.003;

interface Tones {
  readonly lit: string;
  readonly shaded: string;
}

/** Rows of cloud, from the horizon forward. `y` and `size` are in pixels. */
const BANKS = [
  { y: 610, size: 20, lit: "#fff1e2", shaded: "#e6dcec" },
  { y: 668, size: 30, lit: "#fff3e8", shaded: "#cdd0f0" },
  { y: 750, size: 42, lit: "#fdf0ee", shaded: "#b2bdee" },
  { y: 855, size: 56, lit: "#ece6f8", shaded: "#98a8e6" },
  { y: 980, size: 72, lit: "#cfd2f6", shaded: "#8394dc" },
] as const;

/** Single clouds above the horizon. */
const CUMULI = [
  { x: 150, y: 560, size: 62 },
  { x: 760, y: 575, size: 44 },
  { x: 1330, y: 565, size: 72 },
  { x: 1760, y: 580, size: 38 },
  { x: 480, y: 330, size: 26 },
  { x: 1010, y: 235, size: 20 },
  { x: 1640, y: 300, size: 30 },
  { x: 1950, y: 190, size: 17 },
] as const;

/** The same sky on every machine. */
function dice(): () => number {
  let state = 11;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** One billow, lit from above and wider than it is high. It is repeated across the panorama's seam. */
function billow(brush: Brush, x: number, y: number, radius: number, { lit, shaded }: Tones): void {
  const light = brush.createRadialGradient(0.1, 0.75, 0.2, 0.05, 0.3, 1.3);
  brush.fillStyle = graded(light, [0, `${shaded}00`], [0.4, `${shaded}c0`], [1, lit]);
  for (const turn of [-WIDTH, 0, WIDTH]) {
    brush.setTransform(radius * 1.35, 0, 0, radius * 0.85, x + turn, y);
    disc(brush, 0, 0, 1);
  }
  brush.resetTransform();
}

function paintSky(brush: Brush): void {
  const roll = dice();
  brush.fillStyle = graded(
    brush.createLinearGradient(0, 0, 0, HEIGHT),
    [0, "#2458c8"],
    [0.22, "#3f8be8"],
    [0.42, "#8ac6f5"],
    [0.56, "#e2e6f0"],
    [0.62, "#ffe6cf"],
  );
  brush.fillRect(0, 0, WIDTH, HEIGHT);

  for (const { x, y, size } of CUMULI) {
    const tones = y > 500 ? { lit: "#fffaf2", shaded: "#d6e0f4" } : { lit: "#f4f9ff", shaded: "#c4defa" };
    for (let row = 2; row >= 0; row--) {
      const count = 7 - row * 2;
      for (let index = 0; index < count; index++) {
        const across = (index - (count - 1) / 2 + roll() * 0.6) * size * 0.95;
        const radius = size * (0.62 + roll() * 0.35) * (1 - Math.abs(across) / (size * 5));
        billow(brush, x + across, y - row * size * 0.45 + roll() * size * 0.2, radius, tones);
      }
    }
  }

  for (const bank of BANKS) {
    const { y, size, shaded } = bank;
    brush.fillStyle = shaded;
    brush.fillRect(0, y + size * 0.5, WIDTH, HEIGHT);
    const phase = roll() * 7;
    for (const row of [0, 0.65]) {
      for (let x = 0; x < WIDTH; x += size * (0.6 + roll() * 0.8)) {
        const swell = Math.sin((x / WIDTH) * Math.PI * 10 + phase) * 0.4;
        billow(
          brush,
          x,
          y + size * (row + swell + roll() * 0.3),
          size * (0.6 + roll() * 0.6 - row * 0.3),
          bank,
        );
      }
    }
  }
}

/** A painted panorama behind everything. It costs one texture sample a pixel. */
export class Sky {
  readonly texture: Texture = paint(WIDTH, HEIGHT, paintSky);
  private drift = 0;

  constructor() {
    this.texture.colorSpace = SRGBColorSpace;
    this.texture.wrapS = RepeatWrapping;
    this.texture.minFilter = LinearFilter;
    this.texture.generateMipmaps = false;
  }

  advance(deltaSeconds: number): void {
    this.drift = (this.drift + DRIFT_PER_SECOND * deltaSeconds) % 1;
  }

  /** Slides and swells a little with the camera, as something far away would. */
  follow(shot: Readonly<Shot>, aspect: number): void {
    const high = MathUtils.clamp(0.7 + shot.height * 0.008, 0.7, 0.9);
    const wide = (high * aspect * HEIGHT) / WIDTH;
    const bottom = MathUtils.clamp((1 - high) / 2 + (shot.y - 2) * PARALLAX_PER_METRE * 2, 0, 1 - high);
    this.texture.repeat.set(wide, high);
    this.texture.offset.set(this.drift + shot.x * PARALLAX_PER_METRE - wide / 2 + 0.5, bottom);
  }
}
