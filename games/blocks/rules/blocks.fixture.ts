import { Movable, Position } from "trifulca/flat";
import { testWorld, withContent } from "trifulca/testing";
import { asTmx } from "../tools/map-files.ts";
import { Sketch } from "../tools/sketch.ts";
import { Block, Progress } from "./components.ts";
import game from "./index.ts";
import { blockOf } from "./world.ts";

export const blocks = await withContent(game, new URL("../content", import.meta.url));

/** The game with these texts as its content. */
export async function withFiles(files) {
  const text = async (path) => files[path];
  const bytes = async (path) => new TextEncoder().encode(files[path]);
  return { game, content: await game.load({ paths: Object.keys(files).sort(), text, bytes }) };
}

/** The game with one map of 200 by 40. A sketch's y is 40 more than the world's. */
export function withMap(draw, heading = {}) {
  const map = new Sketch(200, 40, { title: "Yard", narration: "", palette: {}, ...heading });
  draw(map);
  return withFiles({ "yard.tmx": asTmx(map) });
}

/** The top of the floor of a `yard`. */
export const FLOOR = -36;

export async function yard(draw = () => {}, options = {}, heading = {}) {
  const loaded = await withMap((map) => {
    map.ground(0, 100, 4);
    map.spawn(10, 4);
    draw(map);
  }, heading);
  const test = testWorld(loaded, options);
  test.run(2);
  return test;
}

export function partsOf(world, seat = 0) {
  const player = world.player(seat);
  const block = blockOf(world, player);
  const [at, body, { state }] = [Position, Movable, Block].map((component) => world.find(block, component));
  return { block, at, body, state, progress: world.get(player.entity, Progress) };
}
