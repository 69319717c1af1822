import { button, component, defineGame, fixed, math, stick, tick, type World } from "trifulca";

const input = { move: stick(), shove: button() };
const place = fixed(-32, 32, 1 / 256);
const speed = fixed(-2, 2, 1 / 1024);

export const Wrestler = component("wrestler", {
  x: place,
  y: place,
  vx: speed,
  vy: speed,
  readyTick: tick(),
});
export const ringAt = (time: number): number => Math.max(0, 8 - time / 300);

function move(world: World<typeof input>): void {
  for (const player of world.players) {
    const body = world.find(player.entity, Wrestler);
    if (!body) continue;
    const shoves = player.pressed("shove") && world.tick >= body.readyTick;
    if (shoves) body.readyTick = world.tick + 90;
    const push = shoves ? 0.3 : 0.008;
    body.vx = body.vx * 0.95 + player.input.move.x * push;
    body.vy = body.vy * 0.95 + player.input.move.y * push;
    body.x += body.vx;
    body.y += body.vy;
    if (math.hypot(body.x, body.y) > ringAt(world.tick)) world.remove(player.entity, Wrestler);
  }
}

function collide(world: World): void {
  for (const [one, a] of world.query(Wrestler)) {
    for (const [other, b] of world.query(Wrestler)) {
      const [dx, dy] = [b.x - a.x, b.y - a.y];
      const closing = (a.vx - b.vx) * dx + (a.vy - b.vy) * dy;
      if (one >= other || closing <= 0 || math.hypot(dx, dy) > 1.6) continue;
      const share = closing / (dx * dx + dy * dy);
      [a.vx, a.vy] = [a.vx - dx * share, a.vy - dy * share];
      [b.vx, b.vy] = [b.vx + dx * share, b.vy + dy * share];
    }
  }
}

export default defineGame({
  name: "sumo",
  title: "Sumo",
  description: "Shove the others out of a ring that shrinks.",
  players: { min: 2, max: 4 },
  input,
  components: [Wrestler],
  onJoin(world, { entity, seat }) {
    const [turn, out] = [[Math.PI, 0, Math.PI / 2, -Math.PI / 2][seat] ?? 0, ringAt(world.tick) / 2];
    world.add(entity, Wrestler({ x: out * math.cos(turn), y: out * math.sin(turn) }));
  },
  systems: [move, collide],
  result(world) {
    const seats = (isIn: boolean): number[] =>
      world.players.filter(({ entity }) => world.has(entity, Wrestler) === isIn).map(({ seat }) => seat);
    if (seats(true).length > 1) return undefined;
    return { places: [seats(true), seats(false)].filter((tied) => tied.length > 0) };
  },
});
