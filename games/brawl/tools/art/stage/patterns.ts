/** Tiling patterns. Each gives, for u and v from 0 to 1, a grey and a height. */
import { MathUtils } from "three";

export interface Texel {
  /** sRGB, from 0 to 1. The materials' `veins` shine where it is under 0.4. */
  readonly grey: number;
  /** As a share of the tile's width. */
  readonly height: number;
}
export type Pattern = (u: number, v: number) => Texel;

const { smoothstep, lerp, euclideanModulo: wrap } = MathUtils;

function hash(a: number, b: number, salt: number): number {
  let mixed = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 7, 0x85ebca6b) ^ Math.imul(salt + 3, 0xc2b2ae35);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
  return ((mixed ^ (mixed >>> 13)) >>> 0) / 2 ** 32;
}

function noise(u: number, v: number, columns: number, rows: number, salt: number): number {
  const [i, j] = [Math.floor(u * columns), Math.floor(v * rows)];
  const at = (di: number, dj: number): number => hash(wrap(i + di, columns), wrap(j + dj, rows), salt);
  const [across, up] = [smoothstep(u * columns - i, 0, 1), smoothstep(v * rows - j, 0, 1)];
  return lerp(lerp(at(0, 0), at(1, 0), across), lerp(at(0, 1), at(1, 1), across), up);
}

/** The nearest of some scattered sites: the way to it, the distance to its border, and dice of its own. */
function cell(u: number, v: number, columns: number, rows: number) {
  const sites = [-1, 0, 1].flatMap((di) =>
    [-1, 0, 1].map((dj) => {
      const [i, j] = [Math.floor(u * columns) + di, Math.floor(v * rows) + dj];
      const roll = (salt: number): number => hash(wrap(i, columns), wrap(j, rows), salt);
      const [x, y] = [u * columns - i - 0.1 - 0.8 * roll(1), v * rows - j - 0.1 - 0.8 * roll(2)];
      return { x, y, roll, far: Math.hypot(x, y) };
    }),
  );
  const nearest = sites.reduce((best, site) => (site.far < best.far ? site : best));
  const borders = sites
    .filter((site) => site !== nearest)
    .map(({ x, y, far }) => (far ** 2 - nearest.far ** 2) / 2 / Math.hypot(x - nearest.x, y - nearest.y));
  return { ...nearest, border: Math.min(...borders) };
}

/** The block of a bond in which a point lies: where in it, how far from its edges, and dice of its own. */
function bond(u: number, v: number, columns: number, rows: number) {
  const row = Math.floor(wrap(v, 1) * rows);
  const along = u * columns + (row % 2) * 0.5 + hash(row, 0, 5) * 0.25;
  const [x, y] = [(wrap(along, 1) - 0.5) / columns, (wrap(v * rows, 1) - 0.5) / rows];
  const roll = (salt: number): number => hash(wrap(Math.floor(along), columns), row, salt);
  return { x, y, roll, toEnd: 0.5 / columns - Math.abs(x), toSide: 0.5 / rows - Math.abs(y) };
}

/** Chiselled boulders, wider than they are high. */
export const rock: Pattern = (u, v) => {
  const { x, y, roll, border } = cell(u, v, 3, 5);
  const lip = Math.min(border, 0.13) / 0.13;
  return {
    grey: border < 0.018 ? 0.6 : 0.8 + 0.15 * roll(3) + (lip < 1 ? 0.05 * Math.sign(y) : 0),
    height: lip * 0.012 + lip * 0.05 * (x * (roll(4) - 0.5) + y * (roll(5) - 0.5)),
  };
};

/** Dressed stone with worn corners. */
export const ashlar: Pattern = (u, v) => {
  const { x, y, roll, toEnd, toSide } = bond(u, v, 3, 6);
  const edge = Math.min(toEnd, toSide, (toEnd + toSide) * 0.7 - 0.016 * roll(x * y > 0 ? 6 : 7));
  const stain = noise(u, v, 12, 18, 2) > 0.7 ? 0.04 : 0;
  return {
    grey: edge < 0.004 ? 0.58 : 0.83 + 0.14 * roll(3) - stain + (edge < 0.014 ? 0.04 * Math.sign(y) : 0),
    height: Math.min(edge, 0.014) * 0.7 + (edge > 0.014 ? 0.1 * x * (roll(4) - 0.5) : 0) * 0.2,
  };
};

export const planks: Pattern = (u, v) => {
  const { roll, toEnd, toSide } = bond(u, v, 1, 8);
  const edge = Math.min(toEnd, toSide);
  const nail = Math.hypot(toEnd - 0.03, toSide - 0.032) < 0.008;
  const streak = noise(u + roll(2), v, 3, 56, 4) > 0.62 ? 1 : 0;
  return {
    grey: edge < 0.004 || nail ? 0.48 : 0.82 + 0.17 * roll(3) - 0.07 * streak,
    height: Math.min(edge, 0.011) * 0.7 - streak * 0.001,
  };
};

/** Riveted plates, with seams that can glow. */
export const plates: Pattern = (u, v) => {
  const { roll, toEnd, toSide } = bond(u, v, 2, 3);
  const edge = Math.min(toEnd, toSide);
  const rivet = Math.hypot(wrap(toEnd, 0.1) - 0.045, toSide - 0.045);
  return {
    grey: edge < 0.004 ? 0.15 : rivet < 0.014 ? 1 : 0.76 + 0.12 * roll(3),
    height: Math.min(edge, 0.016) * 0.7 + Math.max(0, 0.017 - rivet) * 0.8,
  };
};

/** Great blocks, some of which bear a lozenge between two bars that can glow. */
export const runes: Pattern = (u, v) => {
  const { x, y, roll, toEnd, toSide } = bond(u, v, 2, 4);
  const edge = Math.min(toEnd, toSide);
  const lozenge = Math.abs(x) + Math.abs(y);
  const bar = Math.abs(x) > 0.07 && Math.abs(x) < 0.17 ? Math.abs(y) : 1;
  const groove =
    roll(8) < 0.6 ? Math.min(Math.abs(lozenge - 0.07) * 0.7, bar, Math.max(0, lozenge - 0.012)) : 1;
  return {
    grey: groove < 0.005 ? 0.1 : edge < 0.005 ? 0.5 : 0.8 + 0.15 * roll(3),
    height: Math.min(edge, 0.02) * 0.7 + Math.min(groove, 0.011) * 0.6,
  };
};

export const grass: Pattern = (u, v) => {
  const { roll, y } = cell(u, v, 14, 9);
  return {
    grey: 0.8 + 0.1 * Math.round(2 * noise(u, v, 4, 4, 1)) * 0.6 + 0.06 * roll(3) + (y < -0.3 ? 0.04 : 0),
    height: 0,
  };
};

/** Soft cells, dark along their borders: ripples on water, and the crust on lava. */
export const ripples: Pattern = (u, v) => {
  const { border } = cell(u + 0.07 * noise(u, v, 5, 5, 8), v + 0.07 * noise(u, v, 5, 5, 9), 4, 4);
  return { grey: 0.14 + 0.5 * Math.sqrt(Math.min(1, border * 2.6)) + 0.28 * noise(u, v, 6, 6, 3), height: 0 };
};

/** One side of a crate: boards behind a frame and a brace. */
export const crateSide: Pattern = (u, v) => {
  const [fromSide, fromTop] = [0.5 - Math.abs(wrap(u, 1) - 0.5), 0.5 - Math.abs(wrap(v, 1) - 0.5)];
  const frame = 0.15 - Math.min(fromSide, fromTop);
  const brace = Math.min(0.075 - Math.abs(u - v) * Math.SQRT1_2, -frame);
  const raised = Math.max(frame, brace);
  const gap = 0.5 - Math.abs(wrap((v - 0.15) / 0.175, 1) - 0.5);
  const upright = frame > 0 && fromSide < fromTop;
  const [along, across] = frame > 0 ? (upright ? [v, u] : [u, v]) : brace > 0 ? [u + v, u - v] : [u, v];
  const streak = noise(along, across, 3, 36, 4) > 0.6 ? 0.07 : 0;
  const nail = Math.hypot(fromSide - 0.08, fromTop - 0.08) < 0.024;
  const board =
    gap < 0.05
      ? 0.42
      : 0.72 * (0.72 + 0.28 * smoothstep(-raised, 0, 0.04)) +
        0.06 * hash(Math.floor((v - 0.15) / 0.175), 0, 1);
  return {
    grey: nail ? 0.4 : (raised > 0.006 ? 0.97 : board) - streak,
    height: raised > 0 ? 0.008 + Math.min(raised, 0.02) : Math.min(gap, 0.1) * 0.08,
  };
};
