import {
  button,
  choices,
  component,
  defineGame,
  fixed,
  math,
  stick,
  tick,
  variables,
  type World,
} from "trifulca";

export const FIELD = 10;

export const Rules = choices("rules", {
  seconds: { label: "Seconds", min: 10, max: 120, step: 10, initial: 30 },
});
export const Look = choices("look", {
  shape: { label: "Shape", among: { circle: "Circle", square: "Square", triangle: "Triangle" } },
});

const Tuning = variables("tuning", {
  pace: { field: fixed(0, 1, 0.01), initial: 0.1, help: "how far a runner goes in a tick" },
});

const input = { move: stick(), dash: button() };
const place = fixed(-FIELD, FIELD, 1 / 256);

export const Runner = component("runner", { x: place, y: place, dashedTick: tick() });
export const It = component("it", { sinceTick: tick() });

function run(world: World<typeof input>): void {
  const { pace } = world.get(world.root, Tuning);
  for (const player of world.players) {
    const runner = world.get(player.entity, Runner);
    if (player.pressed("dash") && world.tick > runner.dashedTick + 60) runner.dashedTick = world.tick;
    const speed = world.tick < runner.dashedTick + 10 ? 3 * pace : pace;
    runner.x = math.clamp(runner.x + player.input.move.x * speed, -FIELD, FIELD);
    runner.y = math.clamp(runner.y + player.input.move.y * speed, -FIELD, FIELD);
  }
}

function tag(world: World<typeof input>): void {
  const [chaser] = world.query(Runner, It);
  if (!chaser) {
    if (world.players.length > 0)
      world.add(world.random.pick(world.players).entity, It({ sinceTick: world.tick }));
    return;
  }
  const [entity, from, it] = chaser;
  if (world.tick < it.sinceTick + 60) return;
  for (const [other, at] of world.query(Runner)) {
    if (other === entity || math.hypot(at.x - from.x, at.y - from.y) > 1) continue;
    world.remove(entity, It);
    world.add(other, It({ sinceTick: world.tick }));
    return;
  }
}

export default defineGame({
  name: "tag",
  title: "Tag",
  description: "Whoever is it when time runs out loses.",
  players: { min: 2, max: 8 },
  input,
  components: [Runner, It],
  options: Rules,
  picks: Look,
  variables: Tuning,
  onJoin(world, player) {
    world.add(player.entity, Runner({ x: player.seat * 2 - 7 }));
  },
  systems: [run, tag],
  result(world) {
    if (world.tick < world.get(world.root, Rules).seconds * 60) return undefined;
    const seats = (isIt: boolean): number[] =>
      world.players.filter(({ entity }) => world.has(entity, It) === isIt).map(({ seat }) => seat);
    return { places: [seats(false), seats(true)] };
  },
});
