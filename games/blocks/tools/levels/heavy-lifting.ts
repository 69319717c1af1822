import { Sketch } from "../sketch.ts";

/** Teaches springs, and platforms that run only with power, up a tower. A team works the express lift for each other. */
export function heavyLifting(): Sketch {
  const map = new Sketch(64, 52, {
    title: "Heavy Lifting",
    narration: "The way out was a long way up, and the lifts had all been switched off to save light.",
    palette: { sky: "#1c2350", haze: "#6d6fc4", ground: "#0b0d1f", light: "#dfe4ff" },
  });
  map.ground(0, 64, 4);
  map.spawn(17, 4);
  map.plate(12, 4, "express");
  map.platform(1, 5, 4.5, { by: [[0, 35.5]], speed: 12, wait: 1.5, circuit: "express" });
  map.wall(6, 8, 7, 40);
  map.caption(13, 9.5, "The express ran only while somebody stayed behind.", 10);

  map.caption(29, 9, "The green ones were enthusiastic.", 10);
  map.spring(36, 4, 8);
  map.ground(39, 46, 10);
  map.pool(46, 54, 10);
  map.ground(54, 64, 10);
  map.wall(49, 8, 51, 10);
  map.checkpoint(56, 10);
  map.spring(61, 10, 10);

  map.wall(48, 17, 58, 18);
  map.checkpoint(55, 18);
  map.lever(51, 18, "ferry");
  map.platform(41.5, 47.5, 18, { by: [[-21, 0]], speed: 5, wait: 1, circuit: "ferry" });
  map.hazard(32, 18, 32.5, 18.75);
  map.caption(36, 23.5, "The ferry ducked for nobody.");
  map.wall(7, 17, 20, 18);
  map.checkpoint(17, 18);
  map.spring(10, 18, 11);

  map.wall(13, 27, 24, 28);
  map.checkpoint(15.5, 28);
  map.timer(21, 28, "stairs", 12);
  map.caption(31, 35.5, "This one stopped when its timer did.", 10);
  map.platform(24.5, 28.5, 28, {
    by: [
      [14, 0],
      [22, 6],
    ],
    speed: 5,
    wait: 1,
    circuit: "stairs",
  });
  map.wall(51, 33, 64, 34);
  map.checkpoint(54, 34);
  map.spring(60, 34, 8);

  map.wall(46, 39, 57, 40);
  map.ledge(38.5, 42.5, 41);
  map.ledge(31, 35, 42);
  map.wall(7, 39, 27, 40);
  map.lever(9, 40, "express");
  map.caption(18, 46, "From up here it all looked rather easy.");
  map.exit(16, 40);
  // biome-ignore format: a list of places
  map.route([17, 4], [33, 4], [36, 4], [42, 10], [50, 10], [56, 10], [61, 10], [61, 16], [55, 18], [51, 18], [17, 18], [10, 18], [10, 26], [15.5, 28], [21, 28], [54, 34], [60, 34], [60, 39], [54, 40], [47.5, 40], [40.5, 41], [33, 42], [25, 40], [16, 40]);
  return map;
}
