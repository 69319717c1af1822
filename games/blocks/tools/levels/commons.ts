import { Sketch } from "../sketch.ts";

const ZONE_WIDTH = 96;

/** Rolling ground under a canopy of ledges. */
function meadow(map: Sketch): void {
  // biome-ignore format: a list of places
  map.hill([0, 7], [6, 4], [22, 4], [30, 7], [38, 7], [46, 4], [62, 4], [68, 6], [76, 6], [82, 4], [96, 4]);
  for (const x of [14, 34, 54, 72]) map.spawn(x, 8);
  // biome-ignore format: a list of places
  for (const [x, top] of [[8, 6.5], [15, 9], [23, 11.5], [32, 9.5], [31, 14], [40, 12], [48, 6.5], [48, 14.5], [55, 9], [58, 17], [63, 11.5], [70, 8.5], [68, 19.5], [72, 14], [80, 16.5], [84, 6.5], [88, 12]] as const)
    map.ledge(x, x + 5, top);
  map.wall(51, 4, 52, 6.125);
  map.spring(20, 4, 13);
  map.spring(92, 4, 10);
  map.wall(10, 15, 17, 16);
  map.platform(20, 24, 19, { by: [[28, 0]], speed: 5 });
  map.caption(14, 12.5, "Whoever glows is It. Pass it on with the beam or the ball.", 13);
  map.caption(40, 16.5, "Hit It, and score. If you dare.", 10);
}

/** Towers to hide behind, with arches beneath and lifts between. */
function towers(map: Sketch, left: number): void {
  map.ground(left, left + ZONE_WIDTH, 4);
  for (const [index, top] of [14, 20, 26, 18].entries()) {
    const x = left + 12 + index * 21;
    map.spawn(x + 12, 4);
    map.wall(x, 7, x + 5, top - 4);
    map.wall(x, top - 1, x + 5, top);
    map.platform(x - 4, x - 0.5, 4.5, { by: [[0, top - 4.5]], speed: 6, phase: index / 4 });
    for (let step = 0; 6.5 + step * 2.5 < top; step++) {
      const from = x + (step % 2 === 0 ? 10 : 5);
      map.ledge(from, from + 4, 6.5 + step * 2.5);
    }
  }
  map.caption(left + 25, 23, "The Towers");
}

/** Springs under floating islands, and a wheel. */
function fair(map: Sketch, left: number): void {
  // biome-ignore format: a list of places
  map.hill([left, 4], [left + 28, 4], [left + 34, 2], [left + 62, 2], [left + 68, 4], [left + ZONE_WIDTH, 4]);
  for (const x of [10, 40, 56, 80]) map.spawn(left + x, 5);
  // biome-ignore format: a list of places
  for (const [x, floor, height] of [[5, 4, 9], [24, 4, 14], [48, 2, 24], [72, 4, 14], [91, 4, 9], [13, 12, 10], [83, 12, 10]] as const)
    map.spring(left + x, floor, height);
  // biome-ignore format: a list of places
  for (const [x, top] of [[8, 12], [16, 20], [27, 16], [61, 16], [72, 20], [80, 12]] as const)
    map.wall(left + x, top - 1, left + x + (top === 20 ? 6 : 8), top);
  map.ledge(left + 43, left + 53, 24);
  // biome-ignore format: a list of places
  const by = [[6, 3], [8, 8], [6, 13], [0, 16], [-6, 13], [-8, 8], [-6, 3]] as const;
  for (let car = 0; car < 4; car++)
    map.platform(left + 46.25, left + 49.75, 4.5, { by, loops: true, speed: 4, phase: car / 4 });
  map.caption(left + 48, 28, "The Fair");
}

/** Three storeys with holes in their floors, where a beam does not carry far. */
function warren(map: Sketch, left: number): void {
  map.ground(left, left + ZONE_WIDTH, 4);
  for (const x of [8, 32, 56, 80]) map.spawn(left + x, 4);
  for (const [storey, top] of [9, 14, 19].entries()) {
    for (let x = left + 6 + (storey % 2) * 10; x < left + ZONE_WIDTH - 20; x += 20) {
      map.wall(x, top - 1, x + 14, top);
      map.wall(x + 6.5, top, x + 7.5, top + 1.5);
      map.ledge(x + 15, x + 19, top - 2.5);
    }
  }
  map.spring(left + 3, 4, 12);
  map.spring(left + 93, 4, 18);
  map.caption(left + 48, 24, "The Warren");
}

/** The hub: four districts in a row, each a zone. Nothing in it kills. */
export function commons(): Sketch {
  const map = new Sketch(4 * ZONE_WIDTH, 34, {
    title: "The Commons",
    narration: "There was no way out of here, and nobody was looking for one. Somebody was It.",
    palette: { sky: "#2f5d8a", haze: "#f0c9a0", ground: "#121a24", light: "#fff6dc" },
    tag: true,
  });
  for (const [index, [name, draw]] of Object.entries({
    Meadow: meadow,
    Towers: towers,
    Fair: fair,
    Warren: warren,
  }).entries()) {
    map.zone(name, index * ZONE_WIDTH, (index + 1) * ZONE_WIDTH);
    draw(map, index * ZONE_WIDTH);
  }
  return map;
}
