import { Sketch } from "../sketch.ts";

/** Asks for everything at once. A team's lever needs a jump from a jumping friend, and opens a tunnel under the hill. */
export function allTogether(): Sketch {
  const map = new Sketch(168, 34, {
    title: "All Together Now",
    narration:
      "The block knew everything it needed. It suspected that it would have liked some company anyway.",
    palette: { sky: "#101826", haze: "#c2587a", ground: "#07090f", light: "#ffe0ea" },
  });
  map.ground(0, 11, 4);
  map.spawn(5, 4);
  map.pool(11, 25, 4);
  map.wall(14.5, 2, 16.5, 4.5);
  map.wall(20, 2, 22, 4);
  map.ground(25, 104, 4);
  map.checkpoint(27, 4);
  map.perch(34, 9.75, "tunnel");
  map.caption(27, 13, "A jump from a jumping friend went twice as high.", 11);

  map.spring(43, 4, 12);
  map.door(47, 4, 48, 7, "tunnel");
  const hill = (left: number, right: number): void => map.wall(left, 7, right, 14);
  hill(47, 55);
  map.checkpoint(50, 14);
  map.pool(55, 77, 14, 7);
  map.platform(55.5, 59, 14.5, { by: [[18, 0]], speed: 5, wait: 1 });
  map.hazard(65.5, 15, 67, 16.5, { by: [[0, 6]], speed: 4, wait: 0.5 });
  hill(77, 98);
  map.checkpoint(79, 14);
  map.hazard(83, 14, 84, 15, { by: [[11, 0]], speed: 5, wait: 0.25 });
  map.caption(88, 20, "Nearly there, it told itself, without evidence.");

  map.checkpoint(100, 4);
  map.timer(102.5, 4, "last", 6);
  map.pool(104, 138, 4);
  map.bridge(104, 111, 4, "last");
  map.bridge(114.5, 119.5, 5.5, "last");
  map.bridge(123, 127, 7, "last");
  map.bridge(131, 138, 5, "last");
  map.caption(120, 13, "Six seconds. No time for narration.");
  map.ground(138, 168, 5);
  map.checkpoint(141, 5);
  map.spring(147, 5, 9);
  map.hazard(150, 5, 152, 6);
  map.wall(152, 5, 168, 12);
  map.caption(160, 19, "And that, for now, was the way out.");
  map.exit(163, 12);
  // biome-ignore format: a list of places
  map.route([5, 4], [15.5, 4.5], [21, 4], [27, 4], [40, 4], [43, 4], [50, 14], [79, 14], [97, 14], [100, 4], [102.5, 4], [109.5, 4], [117, 5.5], [125, 7], [134, 5], [141, 5], [147, 5], [154, 12], [163, 12]);
  return map;
}
