import { Sketch } from "../sketch.ts";

/** Teaches platforms: ferries, a lift, a relay of two, and hazards that move. A team bridges both lakes, and gets stairs beside the lift. */
export function goingPlaces(): Sketch {
  const map = new Sketch(128, 30, {
    title: "Going Places",
    narration: "Some of the floor had somewhere to be. The block decided to tag along.",
    palette: { sky: "#17475a", haze: "#7cc2b4", ground: "#0b1a20", light: "#eafff2" },
  });
  map.ground(0, 20, 4);
  map.spawn(5, 4);
  map.caption(7, 10, "Patience, it turned out, was a way of travelling.", 10);
  map.perch(13, 7.75, "causeway");
  map.pool(20, 50, 4);
  for (const phase of [0, 0.5])
    map.platform(20.5, 24.5, 3.75, { by: [[25, 0]], speed: 4.5, wait: 1.5, phase });
  map.bridge(20, 50, 4, "causeway");
  map.ground(50, 62, 4);
  map.checkpoint(53, 4);

  map.platform(58, 62, 4.5, { by: [[0, 11.5]], speed: 7, wait: 0.75 });
  for (const top of [6.5, 9, 11.5, 14]) map.bridge(54, 57.5, top, "causeway");
  map.caption(50, 12, "Up, without even trying.", 8);
  map.ground(62, 70, 16);
  map.checkpoint(66, 16);
  map.pool(70, 98, 8);
  map.platform(71, 74.5, 15.75, { by: [[8, 0]], speed: 4, wait: 1 });
  map.platform(93.5, 97, 15.75, { by: [[-8, 0]], speed: 4, wait: 1 });
  map.bridge(70, 98, 16, "causeway");
  map.caption(84, 21.5, "Change here for the far side.");
  map.ground(98, 128, 16);
  map.checkpoint(100.5, 16);

  map.caption(111, 25, "The red had learned to move as well.");
  for (const [index, left] of [105, 110.5, 116].entries())
    map.hazard(left, 16, left + 1.5, 18, { by: [[0, 4.5]], speed: 5, wait: 0.4, phase: 0.75 - index / 4 });
  map.exit(124, 16);
  // biome-ignore format: a list of places
  map.route([5, 4], [18.5, 4], [53, 4], [60, 4], [60, 16], [66, 16], [100.5, 16], [108.5, 16], [114, 16], [124, 16]);
  return map;
}
