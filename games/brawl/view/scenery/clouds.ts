import { type Brush, disc, graded } from "../painting.ts";
import type { CloudRow } from "./look-file.ts";
import { scatter } from "./scatter.ts";

/** The painting is this much of the sky, in tangents, about the horizon. It repeats sideways. */
export const CLOUD_SPAN = { width: 2, height: 1 };
export const CLOUD_PIXELS_PER_UNIT = 1024;
/** From the back of a cloud to its front: how high each tier of billows stands, and how far it spreads. */
const TIERS = [
  { rise: 1.15, spread: 0.9, billows: 3 },
  { rise: 0.6, spread: 1.7, billows: 6 },
  { rise: 0.1, spread: 2.5, billows: 9 },
];

/** Paints one cloud, a unit high or so, about the origin. A tier shares one gradient, which hides its inner edges. */
function paintCloud(brush: Brush, { lit, shade }: CloudRow, seed: number): void {
  let rolls = 0;
  const roll = (): number => scatter(seed, rolls++);
  for (const { rise, spread, billows } of TIERS) {
    const light = brush.createLinearGradient(-0.06, -rise - 0.6, 0.06, -rise + 0.75);
    brush.fillStyle = graded(light, [0, lit], [0.15, lit], [0.7, shade], [1, `${shade}00`]);
    const lean = (roll() - 0.5) * 0.8;
    for (let billow = 0; billow < billows; billow++) {
      const across = (2 * (billow + roll())) / billows - 1;
      const radius = (0.42 + 0.3 * roll()) * (1.1 - 0.55 * across * across);
      const x = across * spread + lean;
      const y = -rise + 0.1 + 0.35 * across * across;
      disc(brush, x, y, radius);
      for (let curl = 0; curl < 4; curl++) {
        const angle = -Math.PI * roll();
        const out = radius * 0.8;
        disc(brush, x + Math.cos(angle) * out, y + Math.sin(angle) * out, radius * (0.22 + 0.2 * roll()));
      }
    }
  }
}

/** Paints rows of cloud on a clear canvas, the first row farthest away. */
export function paintClouds(brush: Brush, rows: readonly CloudRow[]): void {
  const { width, height } = brush.canvas;
  for (const [index, row] of rows.entries()) {
    brush.globalAlpha = row.opacity;
    for (let cloud = 0; cloud < row.count; cloud++) {
      const roll = (salt: number): number => scatter(index, cloud, salt);
      const size = row.size * CLOUD_PIXELS_PER_UNIT * (0.65 + 0.7 * roll(0));
      const x = (cloud + roll(1) * 0.8) * (width / row.count);
      const y = height / 2 - (row.height + (2 * roll(2) - 1) * row.scatter) * CLOUD_PIXELS_PER_UNIT;
      for (const turn of [-width, 0, width]) {
        if (Math.abs(x + turn - width / 2) > width / 2 + 4 * size * row.stretch) continue;
        brush.setTransform(size * row.stretch, 0, 0, size, x + turn, y);
        paintCloud(brush, row, index * 101 + cloud);
      }
    }
  }
}
