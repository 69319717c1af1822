import * as t from "trifulca";

export const [SIGHT, GOAL] = [12, 15];
type Point = { x: number; y: number };
const andOpposite = <T extends Point>(half: T[]) => half.flatMap((it) => [it, { ...it, x: -it.x, y: -it.y }]);
export const WALLS = andOpposite([
  { x: 0, y: 11.5, width: 38, height: 1 },
  { x: 18.5, y: 0, width: 1, height: 24 },
  { x: 13, y: 0, width: 1, height: 6 },
  { x: 9, y: 7, width: 5, height: 1 },
  { x: 8, y: -5.5, width: 2, height: 3 },
  { x: 4, y: 1, width: 1, height: 4 },
  { x: 0, y: 6, width: 3, height: 2 },
]);
export const solids = new t.Solids(
  WALLS.map(({ x, y, width, height }) => ({ x, y, shape: t.boxShape(width, height) })),
);
const [hull, beam, mover] = [t.circleShape(0.5), t.circleShape(0.15), new t.Mover({ maxSlope: 0 })];

const input = { move: t.stick(), aim: t.stick(), fire: t.button(), rail: t.button() };
type World = t.World<typeof input>;
const place = t.fixed(-32, 32, 1 / 256);
export const Body = t.component("body", { x: place, y: place, facing: t.angle() });
export const Soldier = t.component("soldier", { health: t.int(0, 4), backTick: t.tick() });
export const Gun = t.component("gun", { rails: t.int(0, 3), readyTick: t.tick() }, { visibleTo: "team" });
export const Bolt = t.component("bolt", { endTick: t.tick() });
export const Pickup = t.component("pickup", { kind: t.oneOf(["health", "rails"]), backTick: t.tick() });
export const Score = t.component("score", { teams: t.array(t.int(0, 99), 2) });
export const Beam = t.effect("beam", { x: place, y: place, toX: place, toY: place });
export const Burst = t.effect("burst", { x: place, y: place, team: t.int(0, 1), size: t.int(1, 3) });

export const teamOf = (player?: { seat: number }): number => (player?.seat ?? 0) % 2;
const distance = (a: Point, b: Point): number => t.math.hypot(a.x - b.x, a.y - b.y);
const along = (turn: number, length = 1) => ({ x: t.math.cos(turn) * length, y: t.math.sin(turn) * length });
const blocked = (a: Point, b: Point): boolean => !!solids.raycast(a.x, a.y, b.x - a.x, b.y - a.y);
const living = (world: t.WorldView) => [...world.query(Body, Soldier)].filter(([, , it]) => it.health > 0);
const enemies = (world: t.WorldView, of?: t.Player) =>
  living(world).filter(([entity]) => teamOf(world.owner(entity)) !== teamOf(of));

function deploy(world: World, { entity, seat }: t.Player): void {
  const side = seat % 2 ? 1 : -1;
  world.add(entity, Body({ x: side * 16, y: (seat / 2 - 2) * side, facing: side > 0 ? Math.PI : 0 }));
  world.add(entity, Soldier({ health: 4 }), Gun({ rails: 1 }));
  world.add(entity, t.Focus({ sight: SIGHT }), t.Nimbus({ sight: 0.5 }));
  world.teleport(entity);
}

function hurt(world: World, victim: t.Entity, damage: number): void {
  const soldier = world.find(victim, Soldier);
  if (!soldier?.health) return;
  soldier.health = Math.max(0, soldier.health - damage);
  const [{ x, y }, team] = [world.get(victim, Body), teamOf(world.owner(victim))];
  world.emit(Burst({ x, y, team, size: soldier.health > 0 ? 1 : 3 }), victim);
  if (soldier.health > 0) return;
  soldier.backTick = world.tick + 150;
  const score = world.get(world.root, Score);
  score.teams = score.teams.map((points, side) => (side === team ? points : points + 1));
}

/** Clients run this ahead of the host, so walking and shooting answer at once. */
function act(world: World): void {
  for (const player of world.players) {
    const { entity, input } = player;
    const { health, backTick } = world.get(entity, Soldier);
    if (health === 0 && world.tick >= backTick) deploy(world, player);
    if (health === 0) continue;
    const [body, gun] = [world.get(entity, Body), world.get(entity, Gun)];
    const pace = 6.5 / Math.max(1, t.math.hypot(input.move.x, input.move.y));
    const moved = { x: body.x, y: body.y, vx: input.move.x * pace, vy: input.move.y * pace };
    mover.move(solids, hull, moved, 1 / 60);
    [body.x, body.y] = [moved.x, moved.y];
    const look = input.aim.x || input.aim.y ? input.aim : input.move;
    if (look.x || look.y) body.facing = t.math.atan2(look.y, look.x);
    if (player.pressed("rail") && gun.rails > 0) fireRail(world, player);
    if (!input.fire || world.tick < gun.readyTick) continue;
    gun.readyTick = world.tick + 14;
    world.spawn(Body(body), Bolt({ endTick: world.tick + 45 }), t.Passive(), t.ownedBy(player));
  }
}

/** The beam shows at once. The host alone says whom it hit, by what was on the shooter's screen. */
function fireRail(world: World, player: t.Player<typeof input>): void {
  const { x, y, facing } = world.get(player.entity, Body);
  const reach = along(facing, SIGHT);
  const ray = along(facing, solids.raycast(x, y, reach.x, reach.y)?.distance ?? SIGHT);
  world.get(player.entity, Gun).rails--;
  world.emit(Beam({ x, y, toX: x + ray.x, toY: y + ray.y }), player.entity);
  if (world.isPrediction) return;
  for (const [victim, at] of enemies(world.seenBy(player), player)) {
    if (t.sweepShape(beam, x, y, ray.x, ray.y, hull, at.x, at.y)) hurt(world, victim, 3);
  }
}

function fly(world: World): void {
  for (const [bolt, body, { endTick }] of world.query(Body, Bolt)) {
    const { x, y } = along(body.facing, 0.3);
    if (world.tick >= endTick || solids.raycast(body.x, body.y, x, y)) world.despawn(bolt);
    else [body.x, body.y] = [body.x + x, body.y + y];
  }
}

function touch(world: World): void {
  for (const [bolt, body] of world.query(Body, Bolt)) {
    const [victim] = enemies(world, world.owner(bolt)).find(([, at]) => distance(at, body) < 0.65) ?? [];
    if (victim === undefined) continue;
    hurt(world, victim, 1);
    world.despawn(bolt);
  }
  for (const [, body, pickup] of world.query(Body, Pickup)) {
    const [taker] = living(world).find(([, at]) => distance(at, body) < 1) ?? [];
    if (taker === undefined || world.tick < pickup.backTick) continue;
    if (pickup.kind === "health") world.get(taker, Soldier).health = 4;
    else world.get(taker, Gun).rails = 3;
    pickup.backTick = world.tick + 600;
  }
}

/** A bot is given the whole world, so this one keeps to what it could see. */
function bot(random: t.Random): t.Bot<typeof input, undefined> {
  let [goal, side] = [{ x: 0, y: 0 }, 1];
  return (world, player) => {
    const me = world.find(player.entity, Body);
    if (!me) return {};
    const bearing = (to: Point): number => t.math.atan2(to.y - me.y, to.x - me.x);
    const sees = (at: Point): boolean => distance(me, at) < SIGHT - 2 && !blocked(me, at);
    const foes = enemies(world, player).flatMap(([, at]) => (sees(at) ? at : []));
    const [foe] = foes.sort((a, b) => distance(me, a) - distance(me, b));
    const loot = [...world.query(Body, Pickup)].find(([, at, it]) => it.backTick <= world.tick && sees(at));
    if (random.chance(0.015)) side = -side;
    if (random.chance(0.004) || distance(me, goal) < 2) goal = along(random.between(0, 2 * Math.PI), 9);
    const circling = foe && bearing(foe) + (side * 8) / Math.max(3, distance(me, foe));
    const wish = loot ? bearing(loot[1]) : (circling ?? bearing(goal));
    const ways = [0, 0.6, 1.2, 1.8, 2.4].map((turn) => along(wish + turn * side));
    const move = ways.find(({ x, y }) => !solids.sweep(hull, me.x, me.y, x, y)) ?? along(wish);
    if (!foe) return { move };
    const aim = along(bearing(foe) + random.between(-0.18, 0.18));
    return { move, aim, fire: true, rail: random.chance(0.015) };
  };
}

export default t.defineGame({
  name: "arena",
  title: "Arena",
  description: `Two teams hunt each other in the dark. The first to ${GOAL} wins.`,
  players: { min: 2, max: 8 },
  input,
  components: [Body, Soldier, Gun, Bolt, Pickup, Score, t.Focus, t.Nimbus, t.Passive],
  effects: [Beam, Burst],
  sync: t.snapshots({ predict: "own", rewindMs: 400 }),
  position: Body,
  team: (_, player) => teamOf(player),
  interest: {
    cellSize: 6,
    sharedByTeam: true,
    blocked: (_, x, y, toX, toY) => blocked({ x, y }, { x: toX, y: toY }),
  },
  setup(world) {
    world.add(world.root, Score({ teams: [0, 0] }));
    for (const y of [-9, 9]) world.spawn(Body({ y }), Pickup({ kind: "health" }));
    for (const step of [-1, 0, 1])
      world.spawn(Body({ x: 14 * step, y: -9 * step }), Pickup({ kind: "rails" }));
  },
  onJoin: deploy,
  systems: [act, fly, t.hostOnly(touch)],
  result(world) {
    const [red = 0, blue = 0] = world.get(world.root, Score).teams;
    if (Math.max(red, blue) < GOAL || red === blue) return undefined;
    const seats = (team: number) => world.players.filter((it) => teamOf(it) === team).map(({ seat }) => seat);
    return { places: (red > blue ? [0, 1] : [1, 0]).map(seats).filter((tied) => tied.length > 0) };
  },
  bot,
});
