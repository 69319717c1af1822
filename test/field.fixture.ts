// A top-down game for the tests of partial knowledge: runners with secrets, a raft to ride, a beam and a ball.
import {
  angle,
  button,
  component,
  defineGame,
  effect,
  entity,
  Focus,
  fixed,
  hostOnly,
  int,
  Mirrored,
  math,
  NO_ENTITY,
  ownedBy,
  Passive,
  Predicted,
  Riding,
  SentTo,
  snapshots,
  stick,
  string,
  tick,
} from "trifulca";

const coordinate = fixed(-2048, 2048, 1 / 256);
export const Body = component("body", { x: coordinate, y: coordinate });
export const Runner = component("runner", {
  steps: int(0, 1e9),
  hits: int(0, 1e6),
  shots: int(0, 1e6),
  struck: int(0, 1e6),
});
export const Diary = component("diary", { text: string(32), number: int(0, 1e9) }, { visibleTo: "owner" });
export const Plan = component("plan", { text: string(32) }, { visibleTo: "team" });
export const Sign = component("sign", { text: string(32), about: entity() });
export const Raft = component("raft");
export const Ball = component("ball", { vx: fixed(-1, 1, 1 / 256), untilTick: tick() });
const Blow = component("blow");
export const Flash = effect("flash", {});
export const Bang = effect("bang", { text: string(32) }, { loudness: 5 });

export const SPEED = 1 / 8;
export const RUNNER_RADIUS = 0.4;
export const runnerOf = (world, seat) =>
  [...world.query(Runner)].find(([one]) => world.owner(one)?.seat === seat)?.[0];
export const bodyOf = (world, seat) => world.find(runnerOf(world, seat) ?? NO_ENTITY, Body);

function drift(world) {
  for (const [raft, body] of world.query(Body, Raft)) {
    const before = body.x;
    body.x = 6 * math.sin(world.tick / 60);
    for (const [, rider, riding] of world.query(Body, Riding))
      if (riding.carrier === raft) rider.x += body.x - before;
  }
}

function run(world) {
  for (const player of world.players) {
    const runner = runnerOf(world, player.seat);
    const body = world.get(runner, Body);
    body.x += player.input.move.x * SPEED;
    body.y += player.input.move.y * SPEED;
    world.get(runner, Runner).steps++;
    const [raft] =
      [...world.query(Body, Raft)].find(
        ([, at]) => Math.max(Math.abs(at.x - body.x), Math.abs(at.y - body.y)) < 2,
      ) ?? [];
    world.get(runner, Riding).carrier = raft ?? NO_ENTITY;
    if (player.pressed("fire")) world.emit(Flash(), runner);
    if (!player.pressed("toss")) continue;
    world.spawn(
      Body({ x: body.x, y: body.y }),
      Ball({ vx: 1 / 4, untilTick: world.tick + 90 }),
      Passive(),
      ownedBy(player),
    );
  }
}

function fly(world) {
  for (const [ball, body, { vx, untilTick }] of world.query(Body, Ball)) {
    body.x += vx;
    if (world.tick >= untilTick) world.despawn(ball);
  }
}

const shoot = (rewinds) =>
  hostOnly((world) => {
    for (const player of world.players) {
      if (!player.pressed("fire")) continue;
      const own = runnerOf(world, player.seat);
      const { x, y } = world.get(own, Body);
      const [dx, dy] = [math.cos(player.input.aim), math.sin(player.input.aim)];
      world.get(own, Runner).shots++;
      for (const [target, at] of (rewinds ? world.seenBy(player) : world).query(Body, Runner)) {
        const [along, across] = [(at.x - x) * dx + (at.y - y) * dy, (at.y - y) * dx - (at.x - x) * dy];
        if (target === own || along < 0 || Math.abs(across) > RUNNER_RADIUS) continue;
        world.get(own, Runner).hits++;
        world.spawn(Blow(), SentTo({ target }));
      }
    }
    for (const [blow, , { target }] of world.query(Blow, SentTo)) {
      if (world.has(target, Mirrored)) continue;
      if (world.exists(target)) world.get(target, Runner).struck++;
      world.despawn(blow);
    }
  });

export function fieldGame({
  sync = {},
  focus = { sight: 10 },
  start = (seat) => ({ x: seat * 4, y: 0 }),
  more = [],
  ...rest
} = {}) {
  const settings = snapshots({ predict: "own", ...sync });
  return defineGame({
    name: "field",
    players: { min: 1, max: 8 },
    input: { move: stick(), aim: angle(14), fire: button(), toss: button() },
    components: [
      Body,
      Runner,
      Diary,
      Plan,
      Sign,
      Raft,
      Ball,
      Blow,
      Riding,
      Predicted,
      Passive,
      Mirrored,
      SentTo,
    ],
    effects: [Flash, Bang],
    sync: settings,
    position: Body,
    team: (_, { seat }) => seat % 2,
    onJoin(world, player) {
      const eyes = rest.interest ? [Focus(focus)] : [];
      world.spawn(
        Body(start(player.seat, world)),
        Runner(),
        Riding(),
        Diary(),
        Plan(),
        ownedBy(player),
        ...eyes,
      );
    },
    systems: [drift, run, fly, shoot(settings.rewindMs > 0), ...more],
    ...rest,
  });
}
