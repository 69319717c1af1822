import { defineGame, stick } from "trifulca";
import { loadScripts, scriptComponents, scriptRecords } from "trifulca/script";
import { binding, level, shapes, Thing } from "./things.ts";

const SPEED = 0.12;

export default defineGame({
  name: "turrets",
  title: "Turrets",
  description: "Dodge the bolts for longer than anyone else.",
  players: { min: 2, max: 8 },
  input: { move: stick() },
  components: [Thing, ...scriptComponents],
  records: [...scriptRecords],
  load: async (assets) => ({ scripts: await loadScripts(assets, assets.paths, binding) }),
  setup(world) {
    world.content.scripts.attach(world, world.spawn(Thing({ kind: "turret", y: 6 })), "turret.lua");
  },
  onJoin(world, { entity, seat }) {
    world.add(entity, Thing({ kind: "runner", x: 2 * seat - 7, y: -6, health: 100 }));
    world.content.scripts.attach(world, entity, "runner.lua");
  },
  systems: [
    (world) => {
      for (const { entity, input } of world.players) {
        const runner = world.get(entity, Thing);
        const [dx, dy] = [input.move.x * SPEED, input.move.y * SPEED];
        const time = level.sweep(shapes.runner, runner.x, runner.y, dx, dy)?.time ?? 1;
        runner.x += dx * time;
        runner.y += dy * time;
      }
    },
    (world) => {
      for (const [entity] of world.query(Thing)) world.content.scripts.call(world, entity, "tick");
    },
  ],
  host: (post) => ({ tick: (world) => world.content.scripts.review(world, post) }),
  result(world) {
    const seats = (isAlive: boolean): number[] =>
      world.players
        .filter(({ entity }) => world.get(entity, Thing).health > 0 === isAlive)
        .map(({ seat }) => seat);
    const [alive, out] = [seats(true), seats(false)];
    return out.length > 0 && alive.length <= 1
      ? { places: [alive, out].filter(({ length }) => length > 0) }
      : undefined;
  },
});
