import { Sketch } from "../sketch.ts";

/** Teaches running, jumping and ledges, with nothing that kills. A team opens the tower's door and saves the climb. */
export function firstSteps(): Sketch {
  const map = new Sketch(92, 28, {
    title: "First Steps",
    narration: "The block had four corners and no plans. To the right seemed as good a way as any.",
    palette: { sky: "#39587a", haze: "#d9a689", ground: "#141a26", light: "#ffe9c4" },
  });
  map.ground(0, 14, 4);
  map.spawn(5, 4);
  map.caption(8, 9, "It could run. That was a start.");
  map.ground(14, 20, 5);
  map.ground(20, 26, 7);
  map.caption(23, 12.5, "The longer it meant a jump, the higher it went.");
  map.ground(26, 29.5, 5);
  map.ground(29.5, 34, 7);
  map.hill([34, 7], [40, 4]);
  map.ground(40, 92, 4);
  map.checkpoint(42, 4);

  map.perch(47, 7.75, "tower");
  map.caption(43, 12, "One block too high. Or one friend.", 9);
  map.wall(66, 7, 70, 21.5);
  map.door(66, 4, 67, 7, "tower");
  for (const top of [6.5, 11.5, 16.5]) map.ledge(60.5, 64.5, top);
  for (const top of [9, 14, 19]) map.ledge(54, 58, top);
  map.ledge(61, 66, 21.5);
  map.caption(58, 24, "Thin ledges let it through from below.");

  map.caption(80, 10, "A door its own shape, more or less.");
  map.ground(82, 92, 5);
  map.exit(87, 5);
  // biome-ignore format: a list of places
  map.route([5, 4], [16, 5], [23, 7], [32, 7], [42, 4], [57, 4], [62, 6.5], [56.5, 9], [62, 11.5], [56.5, 14], [62, 16.5], [56.5, 19], [63, 21.5], [69, 21.5], [76, 4], [87, 5]);
  return map;
}
