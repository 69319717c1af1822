// A small game for the engine's tests: players run, and throw balls that score when they touch another.
import {
  button,
  component,
  defineGame,
  effect,
  fixed,
  int,
  ownedBy,
  snapshots,
  stick,
  string,
  tick,
} from "trifulca";

export const Body = component("body", { x: fixed(-64, 64, 1 / 256), y: fixed(-64, 64, 1 / 256) });
export const Runner = component("runner", {
  score: int(0, 999),
  throws: int(0, 1e6),
  heldTicks: int(0, 1e6),
  label: string(32),
});
export const Ball = component("ball", { vx: fixed(-1, 1, 1 / 256), untilTick: tick() });
export const Thrown = effect("thrown", { x: fixed(-64, 64, 1 / 16) });

function run(world) {
  for (const [entity, body, runner] of world.query(Body, Runner)) {
    const player = world.owner(entity);
    body.x = Math.max(-30, Math.min(30, body.x + player.input.move.x / 8));
    body.y = Math.max(-30, Math.min(30, body.y + player.input.move.y / 8));
    if (player.input.fire) runner.heldTicks++;
    if (!player.pressed("fire")) continue;
    runner.throws++;
    const ball = Ball({ vx: world.random.between(0.2, 0.3), untilTick: world.tick + 90 });
    world.spawn(Body({ x: body.x, y: body.y }), ball, ownedBy(player));
    world.emit(Thrown({ x: body.x }), entity);
  }
}

function fly(world) {
  for (const [entity, body, ball] of world.query(Body, Ball)) {
    body.x += ball.vx;
    const thrower = world.owner(entity);
    const hit = [...world.query(Body, Runner)].some(
      ([other, at]) =>
        world.owner(other) !== thrower && Math.abs(at.x - body.x) + Math.abs(at.y - body.y) < 0.5,
    );
    if (hit) world.get(runnerOf(world, thrower.seat), Runner).score++;
    if (hit || world.tick >= ball.untilTick) world.despawn(entity);
  }
}

export function runnerOf(world, seat) {
  return [...world.query(Runner)].find(([entity]) => world.owner(entity)?.seat === seat)?.[0] ?? 0;
}

export function tagGame({ sync = {}, winningScore = Number.POSITIVE_INFINITY, ...rest } = {}) {
  return defineGame({
    name: "tag",
    players: { min: 2, max: 4 },
    input: { move: stick(), fire: button() },
    components: [Body, Runner, Ball],
    effects: [Thrown],
    sync: snapshots(sync),
    onJoin(world, player) {
      world.spawn(Body({ x: player.seat * 4 }), Runner({ label: player.name }), ownedBy(player));
    },
    systems: [run, fly],
    result(world) {
      const score = (seat) => world.get(runnerOf(world, seat), Runner).score;
      const seats = world.players.map(({ seat }) => seat).sort((a, b) => score(b) - score(a));
      return seats.some((seat) => score(seat) >= winningScore)
        ? { places: seats.map((seat) => [seat]) }
        : undefined;
    },
    ...rest,
  });
}
