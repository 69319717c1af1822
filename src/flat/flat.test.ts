import fc from "fast-check";
import {
  axis,
  boxShape,
  button,
  defineGame,
  eventManager,
  Mirrored,
  on,
  ownedBy,
  Riding,
  Solids,
  setTimeline,
  snapshots,
} from "trifulca";
import { syncTest, testMatch, testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import {
  Collidable,
  DeathZone,
  Died,
  Entered,
  flatComponents,
  Landed,
  Left,
  Movable,
  moveBodies,
  noticeVisitors,
  Platform,
  Position,
  placeOnPath,
  platform,
  respawn,
  SpawnPoint,
  Trigger,
  Visitor,
} from "./index.ts";

const solids = new Solids([
  { shape: boxShape(200, 2), y: -1 },
  { shape: boxShape(2, 2), x: -20, y: 3 },
]);
const UNIT = { width: 1, height: 1 };
const body = (x, y, more = {}) => [
  Position({ x, y }),
  Movable({ gravity: 50, ...more }),
  Collidable({ ...UNIT, blocks: "above" }),
  Visitor(),
];
const lift = (path, speed, blocks = "all") => [
  platform({ path: path.map(([x, y]) => ({ x, y })), speed }),
  Collidable({ width: 4, height: 1, blocks }),
];
const bodyOf = (world, seat) =>
  [...world.query(Movable)].find(([each]) => world.owner(each)?.seat === seat)?.[0];

function yard({
  log = [],
  events = [Died, Entered, Left, Landed],
  start = (seat) => [0, 6 + 2 * seat],
  ...rest
} = {}) {
  const names = new Map([
    [Died, "died"],
    [Entered, "entered"],
    [Left, "left"],
    [Landed, "landed"],
  ]);
  const handlers = events.map((kind) => on(kind, (_, values) => log.push([names.get(kind), values])));
  const steer = (world) => {
    for (const player of world.players) {
      const movable = world.get(bodyOf(world, player.seat), Movable);
      movable.vx = player.input.run * 6;
      if (movable.grounded && player.pressed("jump")) movable.vy = 15;
    }
  };
  return defineGame({
    name: "yard",
    players: { min: 1, max: 8 },
    input: { run: axis(), jump: button() },
    components: flatComponents,
    events,
    position: Position,
    onJoin: (world, player) => world.spawn(...body(...start(player.seat)), ownedBy(player)),
    systems: [
      steer,
      moveBodies(() => solids),
      noticeVisitors,
      ...(events.length > 0 ? [eventManager(handlers)] : []),
    ],
    ...rest,
  });
}

test("a platform rests at each end, comes back, and can loop", () => {
  const path = [
    { x: 0, y: 0 },
    { x: 3, y: 0 },
    { x: 3, y: 4 },
  ];
  const course = { path, speed: 60, waitTicks: 2, loops: false, phase: 0 };
  const at = (changes, ...times) =>
    times.map((time) => Object.values(placeOnPath({ ...course, ...changes }, time)).join());
  expect(at({}, 0, 2, 3, 7, 9, 11, 12, 16, 18)).toEqual([
    "0,0",
    "0,0",
    "1,0",
    "3,2",
    "3,4",
    "3,4",
    "3,3",
    "2,0",
    "0,0",
  ]);
  expect(at({ loops: true }, 9, 11.5, 14, 17)).toEqual(["3,4", "1.5,2", "0,0", "1,0"]);
  expect(at({ phase: 0.5 }, 0)).toEqual(["3,4"]);
  expect(() => platform({ path: [], speed: 1 })).toThrow("1 to 16 points, not 0");
});

test("a tower on a platform keeps its exact offsets, on any path and in any order of spawning", () => {
  const point = fc.tuple(
    fc.double({ min: -9, max: 9, noNaN: true }),
    fc.double({ min: 2, max: 20, noNaN: true }),
  );
  const paths = fc.array(point, { minLength: 1, maxLength: 4 });
  const orders = fc.shuffledSubarray([1, 2, 3], { minLength: 3 });
  fc.assert(
    fc.property(
      paths,
      fc.integer({ min: 1, max: 25 }),
      fc.constantFrom("all", "above"),
      orders,
      (path, speed, blocks, order) => {
        const play = testWorld(yard(), { players: 0 });
        const { world } = play;
        const riders = order.map((level) => world.spawn(...body(level / 4, 5 + level)));
        const carrier = world.spawn(...lift([[0, 5], ...path], speed, blocks));
        world.add(carrier, Platform({ waitTicks: 5 }));
        for (let tick = 0; tick < 300; tick++) {
          play.run();
          const base = world.get(carrier, Position);
          const offsets = riders.map((rider) => [
            world.get(rider, Position).x - base.x,
            world.get(rider, Position).y - base.y,
          ]);
          expect(offsets).toEqual(order.map((level) => [level / 4, level]));
        }
      },
    ),
    { numRuns: 25 },
  );
});

test("a platform obeys its timeline", () => {
  const play = testWorld(yard(), { players: 0 });
  const carrier = play.world.spawn(
    ...lift(
      [
        [0, 5],
        [60, 5],
      ],
      7.5,
    ),
  );
  const at = play.world.get(carrier, Position);
  const travel = (pace) => {
    const from = at.x;
    setTimeline(play.world, carrier, pace);
    play.run(40);
    return at.x - from;
  };
  play.run();
  expect([{}, { paused: true }, { paused: false, speed: 0.5 }].map(travel)).toEqual([5, 0, 2.5]);
});

test("a wall scrapes a rider off, and the floor takes one from a platform that sinks through it", () => {
  const play = testWorld(yard(), { players: 0 });
  const { world } = play;
  world.spawn(
    ...lift(
      [
        [-15, 1.5],
        [-40, 1.5],
      ],
      5,
      "above",
    ),
  );
  world.spawn(
    ...lift(
      [
        [10, 1.5],
        [10, -40],
      ],
      5,
    ),
  );
  const [scraped, lowered] = [-15, 10].map((x) => world.get(world.spawn(...body(x, 2.6)), Position));
  play.run(180);
  expect([scraped.toJSON(), lowered.toJSON()]).toEqual([
    { x: -18.5, y: 0.5 },
    { x: 10, y: 0.5 },
  ]);
});

test("a solid platform crushes a body against the floor, and a one-way one passes it", () => {
  const deaths = ["all", "above"].map((blocks) => {
    const log = [];
    const play = testWorld(yard({ log, events: [Died], start: () => [0, 0.5] }));
    play.world.spawn(
      ...lift(
        [
          [0, 3],
          [0, 0.5],
        ],
        3,
        blocks,
      ),
    );
    play.run(60);
    return log[0];
  });
  expect(deaths).toEqual([["died", { cause: "crushed" }], undefined]);
});

test("a visitor lands, enters, leaves and dies, once each", () => {
  const log = [];
  const play = testWorld(yard({ log, start: () => [0, 1.5] }));
  const trigger = play.world.spawn(Position({ x: 4, y: 0.5 }), Trigger(UNIT));
  play.world.spawn(Position({ x: 8, y: 0.5 }), DeathZone(UNIT));
  play.world.spawn(Position({ x: 2, y: -0.5 }), DeathZone(UNIT));
  play.run(30);
  play.hold(0, { run: 1 });
  play.run(120);
  expect(log).toEqual([
    ["landed", { speed: expect.closeTo(9, -0.5) }],
    ["entered", { trigger }],
    ["left", { trigger }],
    ["died", { cause: "zone" }],
  ]);
});

test("a game that lists none of the events is raised none", () => {
  const play = testWorld(yard({ events: [] }));
  play.world.spawn(Position({ y: 3 }), DeathZone(UNIT));
  play.run(60);
  expect(play.world.get(bodyOf(play.world, 0), Movable).grounded).toBe(true);
});

test("a respawned body leaves its carrier and its rider behind", () => {
  const play = testWorld(yard({ start: (seat) => [0, 0.5 + seat] }), { players: 3 });
  const { world } = play;
  expect(() => respawn(world, bodyOf(world, 1))).toThrow("SpawnPoint");
  world.spawn(SpawnPoint(), Position({ x: 30, y: 0 }));
  play.run(5);
  respawn(world, bodyOf(world, 1));
  play.run(30);
  expect([1, 2].map((seat) => world.get(bodyOf(world, seat), Position).toJSON())).toEqual([
    { x: 30, y: 0.5 },
    { x: 0, y: 1.5 },
  ]);
});

test("a body that blocks nothing bounces off the floor, and not off other bodies", () => {
  const play = testWorld(yard({ start: () => [0, 0.5] }));
  const ball = play.world.spawn(...body(0, 5, { bounce: 0.5 }), Collidable({ blocks: "nothing" }));
  play.runUntil(() => play.world.get(ball, Movable).vy > 0);
  expect(play.world.get(ball, Position).y).toBeLessThan(0.8);
});

const ferry = (world) =>
  world.spawn(
    ...lift(
      [
        [0, 4],
        [40, 7],
      ],
      5,
    ),
  );

test("the kit can be rolled back", () => {
  expect(syncTest(yard({ setup: ferry }), { ticks: 600, players: 6 }).mismatches).toBe(0);
});

test.each(["world", "own"])("with predict %s, a rider is drawn still on its platform", (predict) => {
  const game = yard({ sync: snapshots({ predict }), setup: ferry, start: () => [0, 5] });
  const match = testMatch(game, { link: { rttMs: 0 } });
  match.clients[0].setLink({ rttMs: 120 });
  match.run(90);
  const offsets = Array.from({ length: 200 }, () => {
    match.run(0.75);
    const scene = match.clients[0].frame();
    const [[, at]] = scene.query(Position, Platform);
    return scene.get(bodyOf(scene, 0), Position).x - at.x;
  });
  expect(Math.max(...offsets) - Math.min(...offsets)).toBeLessThan(1e-6);
});

test("a tower rides across a border, and each stays on the other while they are in different zones", () => {
  const areas = [
    { name: "west", left: -50, right: 10, bottom: -50, top: 50 },
    { name: "east", left: 10, right: 90, bottom: -50, top: 50 },
  ];
  const game = yard({
    sync: snapshots({ predict: "own" }),
    zones: () => ({ areas, overlap: 16 }),
    setup: ferry,
    start: (seat) => [1 - seat * 0.75, 5.25 + 1.25 * seat],
  });
  const match = testMatch(game, { players: 2 });
  match.run(30);
  const offsets = new Set();
  let ticksApart = 0;
  for (let tick = 0; tick < 900; tick++) {
    match.run();
    const world = match.zones.find((zone) => bodyOf(zone, 1));
    const upper = bodyOf(world, 1);
    const [[, base]] = world.query(Position, Platform);
    const { x, y } = world.get(upper, Position);
    offsets.add(`${x - base.x} ${y - base.y}`);
    if (world.has(world.get(upper, Riding).carrier, Mirrored)) ticksApart++;
  }
  expect(ticksApart).toBeGreaterThan(10);
  expect(offsets.size).toBe(1);
});
