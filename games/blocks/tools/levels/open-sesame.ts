import { Sketch } from "../sketch.ts";

/** Teaches levers, timers and plates. Alone, each door's timer is a climb away; a team holds the plates for each other. */
export function openSesame(): Sketch {
  const map = new Sketch(124, 26, {
    title: "Open Sesame",
    narration: "The doors here had opinions. Luckily, they could be talked round by standing on things.",
    palette: { sky: "#4a4030", haze: "#d8b56a", ground: "#1b160e", light: "#fff4cf" },
  });
  const gate = (x: number, circuit: string): void => {
    map.door(x, 4, x + 1, 7, circuit);
    map.wall(x - 0.5, 7, x + 1.5, 26);
  };
  map.ground(0, 82, 4);
  map.spawn(5, 4);
  map.caption(11, 11, "A lever, once persuaded, stayed persuaded.");
  map.wall(12, 4, 15, 6);
  map.lever(13.5, 6, "first");
  gate(20, "first");
  map.checkpoint(23.5, 4);

  map.plate(40, 4, "second");
  map.caption(42, 9.5, "A plate wanted someone to stay. A timer only wanted a visit.", 11);
  map.ledge(30, 34, 6.5);
  map.ledge(24, 28, 9);
  map.ledge(30, 34, 11.5);
  map.ledge(24, 28, 14);
  map.ledge(30, 34, 16.5);
  map.ledge(23, 28, 19);
  map.timer(25, 19, "second", 5);
  gate(49, "second");
  map.plate(58, 4, "second");
  map.caption(58, 9.5, "It was only polite to hold the door.", 10);
  map.checkpoint(63, 4);

  map.ledge(68, 72, 6.5);
  map.ledge(74, 78, 9);
  map.ledge(68, 72, 11.5);
  map.ledge(74, 78, 14);
  map.ledge(68, 72, 16.5);
  map.ledge(61, 65.5, 19);
  map.timer(63, 19, "third", 8);
  map.plate(76, 4, "third");
  map.caption(92, 12, "The bridge would not wait for ever.");
  map.pool(82, 106, 4);
  map.bridge(82, 92, 4, "third");
  map.bridge(95.5, 106, 4, "third");
  map.ground(106, 124, 4);
  map.plate(110, 4, "third");
  map.exit(119, 4);
  // biome-ignore format: a list of places
  map.route([5, 4], [13.5, 6], [23.5, 4], [31.5, 6.5], [26.5, 9], [31.5, 11.5], [26.5, 14], [31.5, 16.5], [25, 19], [32, 16.5], [41, 4], [53, 4], [63, 4], [70, 6.5], [75.5, 9], [70, 11.5], [75.5, 14], [70, 16.5], [63, 19], [70.5, 16.5], [76.5, 14], [83, 4], [90.5, 4], [98, 4], [108, 4], [119, 4]);
  return map;
}
