import { Sketch } from "../sketch.ts";

/** Teaches hazards, checkpoints and the short hop, out along the top and back beneath. A team opens a trapdoor. */
export function mindTheGap(): Sketch {
  const map = new Sketch(88, 30, {
    title: "Mind the Gap",
    narration: "Not everything red was a friend. The block learned this once, and then several more times.",
    palette: { sky: "#3a2747", haze: "#b8605a", ground: "#170f1c", light: "#ffd2a8" },
  });
  const upper = (left: number, right: number, top = 18): void => map.wall(left, 14, right, top);
  upper(0, 12);
  map.spawn(5, 18);
  map.pool(12, 15, 18, 14);
  upper(15, 20);
  map.pool(20, 24, 18, 14);
  upper(24, 36);
  map.caption(17, 24, "Falling in cost nothing but pride.");
  map.checkpoint(26, 18);
  map.perch(30, 21.75, "trapdoor");
  map.door(36, 17, 39, 18, "trapdoor");
  upper(39, 44);
  map.pool(44, 67, 18, 14);
  for (const [left, top] of [
    [47.5, 18],
    [54, 19.5],
    [60.5, 18],
  ] as const)
    map.wall(left, 16, left + 3, top);
  map.caption(55, 25.5, "It could still jump a moment after the ground ran out.", 14);
  upper(67, 80);
  map.checkpoint(71, 18);
  map.caption(82, 23, "Down was a direction too.", 9);

  map.ground(72, 88, 4);
  map.checkpoint(76, 4);
  map.caption(80, 10, "Under a red ceiling, a tap was jump enough.", 10);
  map.wall(52, 8.5, 70, 14);
  map.hazard(52, 7.75, 70, 8.5);
  map.ground(67, 72, 4);
  map.pool(65, 67, 4);
  map.ground(59, 65, 4);
  map.pool(57, 59, 4);
  map.ground(48, 57, 4);
  map.pool(44, 48, 4);
  map.ground(30, 44, 4);
  map.checkpoint(35, 4);
  map.pool(12, 30, 4);
  map.ledge(23.5, 26.5, 5.5);
  map.ledge(16, 19.5, 6.5);
  map.ground(0, 12, 5);
  map.exit(4, 5);
  // biome-ignore format: a list of places
  map.route([5, 18], [17.5, 18], [26, 18], [42, 18], [49, 18], [55.5, 19.5], [62, 18], [71, 18], [79, 18], [83, 4], [76, 4], [69, 4], [62, 4], [51, 4], [42, 4], [35, 4], [31.5, 4], [25, 5.5], [17.5, 6.5], [10, 5], [4, 5]);
  return map;
}
