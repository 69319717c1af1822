import { Mirrored } from "trifulca";
import { Platform, Position, respawn } from "trifulca/flat";
import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { blocks, FLOOR, partsOf, withMap } from "../games/blocks/rules/blocks.fixture.ts";
import { Ball, Block, Clock, Door, Progress, Tagger } from "../games/blocks/rules/components.ts";
import { Tag } from "../games/blocks/rules/effects.ts";
import { POINTS, VACANCY_TICKS } from "../games/blocks/rules/tag/it.ts";
import { aimedBeams, drawn } from "./blocks-shots.fixture.ts";

const POOR = { rttMs: 150, jitterMs: 15, loss: 0.05 };
const RIGHT = { move: { x: 1, y: 0 } };
const spread = (values) => Math.max(...values) - Math.min(...values);
const zoneOf = (match, seat) =>
  match.zones.find((world) => world.players.some((player) => player.seat === seat));

function put(match, seat, x, height = 0) {
  const world = zoneOf(match, seat);
  respawn(world, partsOf(world, seat).block, { x, y: FLOOR + height });
}

async function field(draw, options, heading) {
  const match = testMatch(
    await withMap((map) => [map.ground(0, 200, 4), map.spawn(10, 4), draw(map)], heading),
    options,
  );
  match.run(30);
  return match;
}

test("two stacked players on a platform are drawn still on it, on both screens", async () => {
  const way = {
    by: [
      [13, 5],
      [20, 1],
    ],
    speed: 4.5,
    wait: 0.25,
  };
  const match = await field((map) => map.platform(20, 26, 8, way), { players: 2, link: POOR });
  const [[, base]] = match.world.query(Position, Platform);
  put(match, 0, base.x, base.y - FLOOR + 0.6);
  put(match, 1, base.x + 0.25, base.y - FLOOR + 2);
  match.run(150);
  const offsets = [[], []];
  for (let frame = 0; frame < 900; frame++) {
    match.run(0.75);
    for (const [index, client] of match.clients.entries()) {
      const scene = client.frame();
      const [[, { x, y }]] = scene.query(Position, Platform);
      const [lower, upper] = [drawn(scene, 0), drawn(scene, 1)];
      offsets[index].push([x, lower.x - x, lower.y - y, upper.x - lower.x, upper.y - lower.y]);
    }
  }
  for (const frames of offsets) {
    const [travel, ...wobbles] = [0, 1, 2, 3, 4].map((column) => spread(frames.map((row) => row[column])));
    expect(travel).toBeGreaterThan(19);
    expect(Math.max(...wobbles)).toBeLessThan(1 / 256);
    expect([frames[0][2], frames[0][4]]).toEqual([expect.closeTo(0.75), expect.closeTo(1)]);
    const steps = frames.slice(1).map((row, index) => Math.abs(row[0] - frames[index][0]));
    expect(Math.max(...steps)).toBeLessThan(1.25 * (4.5 / 60) * 0.75);
  }
});

test("a rider stays on a friend who runs and jumps, on both screens", async () => {
  const match = await field(() => {}, { players: 2, link: POOR });
  put(match, 0, 50);
  put(match, 1, 50, 1.5);
  match.run(120);
  const offsets = [];
  for (let tick = 0; tick < 400; tick++) {
    match.clients[0].hold({ move: { x: tick % 130 < 70 ? 1 : -1, y: 0 }, jump: tick % 55 < 20 });
    match.run();
    for (const scene of match.clients.map((client) => client.frame()))
      offsets.push(
        Math.hypot(drawn(scene, 1).x - drawn(scene, 0).x, drawn(scene, 1).y - drawn(scene, 0).y - 1),
      );
  }
  expect(Math.max(...offsets)).toBeLessThan(0.01);
});

test("a door opens for its opener at once, and is never taken back", async () => {
  const match = await field((map) => [map.timer(20, 4, "a", 2), map.door(22, 4, 23, 9, "a")], {
    link: { rttMs: 250 },
  });
  const [client] = match.clients;
  match.run(120);
  client.hold(RIGHT);
  match.run(20);
  const frames = Array.from({ length: 260 }, () => {
    match.run();
    const scene = client.frame();
    return { x: drawn(scene, 0).x, isOpen: [...scene.query(Door)][0]?.[1].isOpen };
  });
  const steps = frames.slice(1).map(({ x }, index) => x - frames[index].x);
  expect(spread(steps)).toBeLessThan(0.02);
  expect(
    frames
      .map(({ isOpen }) => isOpen)
      .filter((isOpen, index, all) => isOpen !== undefined && isOpen !== all[index - 1]),
  ).toEqual([false, true, false]);
});

test("a plate that a friend holds far away keeps a door open", async () => {
  const match = await field((map) => [map.plate(10, 4, "a"), map.door(150, 4, 151, 9, "a")], {
    players: 2,
    link: POOR,
  });
  put(match, 1, 145);
  match.run(60);
  for (let tick = 0; tick < 120; tick++) {
    match.run();
    const scene = match.clients[1].frame();
    expect([drawn(scene, 0) !== undefined, [...scene.query(Door)][0][1].isOpen]).toEqual([true, true]);
  }
});

test("a spectator sees everyone", async () => {
  const match = await field(() => {}, { players: 2 });
  put(match, 1, 190);
  const spectator = match.join({ seats: 0 });
  match.run(60);
  expect([...spectator.frame().query(Block)]).toHaveLength(2);
});

test("aimed beams at 200 ms hit a running target, and mostly miss without rewinding", async () => {
  const link = { rttMs: 200, jitterMs: 10 };
  expect(await aimedBeams({ shots: process.env.SOAK ? 200 : 15, link })).toBeGreaterThanOrEqual(0.99);
  expect(await aimedBeams({ shots: 15, link, rewinds: false })).toBeLessThan(0.5);
});

/** Two zones that meet at 100. Seat 0 is It, and the others are no longer safe. */
async function playground(places, draw = () => {}) {
  const zones = (map) => [map.zone("west", 0, 100), map.zone("east", 100, 200), draw(map)];
  const match = await field(zones, { players: places.length, link: { rttMs: 100 } }, { tag: true });
  for (const [seat, x] of places.entries()) {
    match.world.add(partsOf(match.world, seat).block, Tagger({ isIt: seat === 0, safeUntilTick: 0 }));
    put(match, seat, x);
  }
  match.run(60);
  return match;
}

const its = (match) =>
  match.zones.flatMap((world) =>
    [...world.query(Tagger)].filter(([, { isIt }]) => isIt).map(([block]) => world.owner(block).seat),
  );
const scoreOf = (match, seat) =>
  zoneOf(match, seat).get(zoneOf(match, seat).player(seat).entity, Progress).score;

function press(match, seat, input) {
  const seen = match.clients.map(() => []);
  for (let tick = 0; tick < 70; tick++) {
    match.clients[seat].hold(tick < 3 ? input : {});
    match.run();
    for (const [index, client] of match.clients.entries()) seen[index].push(...client.frame().effects(Tag));
  }
  return seen;
}

test.each(["beam", "ball"])(
  "a tag by %s across a border happens once, and cannot be given straight back",
  async (how) => {
    const match = await playground([97, 104]);
    expect(match.world.has(partsOf(match.world, 1).block, Mirrored)).toBe(true);
    for (const seen of press(match, 0, { [how]: true }))
      expect(seen).toMatchObject([{ seat: 1, by: 0, how }]);
    expect([its(match), scoreOf(match, 0)]).toEqual([[1], POINTS.tag]);
    expect([...match.world.query(Ball)]).toHaveLength(0);

    const back = { beam: true, aim: { x: -1, y: 0 } };
    press(match, 1, back);
    expect(its(match)).toEqual([1]);
    match.run(100);
    press(match, 1, back);
    expect([its(match), scoreOf(match, 1)]).toEqual([[0], POINTS.tag]);
  },
);

test("a wall stops the beam, and a ball bounces back off it", async () => {
  const match = await playground([50, 56, 46], (map) => map.wall(54, 4, 54.25, 9));
  press(match, 0, { beam: true });
  expect(its(match)).toEqual([0]);
  press(match, 0, { ball: true });
  expect(its(match)).toEqual([2]);
});

test("a beam tags only the nearest, and a runner who hits It scores", async () => {
  const match = await playground([50, 58, 54]);
  press(match, 0, { beam: true });
  press(match, 0, { beam: true });
  expect([its(match), scoreOf(match, 0)]).toEqual([[2], POINTS.tag + POINTS.sting]);
});

test("retry is no escape from It", async () => {
  const match = await playground([50, 58]);
  press(match, 1, { retry: true });
  expect(partsOf(match.world, 1).at.x).toBe(58);
});

test("when It leaves, one other is chosen, even of two in different zones", async () => {
  const match = await playground([90, 95, 106]);
  match.clients[0].leave();
  match.run(30);
  expect(its(match)).toEqual([]);
  match.run(VACANCY_TICKS);
  const chosen = its(match);
  expect(chosen).toHaveLength(1);
  match.run(2 * VACANCY_TICKS);
  expect(its(match)).toEqual(chosen);
});

test("a client's bot finishes a level over a poor link, and the host's make headway", () => {
  const match = testMatch(blocks, { players: 1, bots: 2, link: POOR, options: { level: "2-mind-the-gap" } });
  match.clients[0].autoplay();
  match.runUntil(() => match.result, 90 * 60);
  expect(match.result.places[0]).toContain(0);
  for (const seat of [1, 2]) expect(partsOf(match.world, seat).progress.checkpoint).toBeGreaterThan(1);
  expect([match.clients[0].stats.desyncs, match.warnings]).toEqual([0, []]);
});

test("bots in the hub cross borders and tag each other", () => {
  const match = testMatch(blocks, { players: 1, bots: 12, link: POOR, options: { level: "commons" } });
  match.clients[0].autoplay();
  const tagged = new Set();
  for (let tick = 0; tick < 30 * 60; tick += 10) {
    match.run(10);
    for (const seat of its(match)) tagged.add(seat);
  }
  const counts = match.zones.map(({ players }) => players.length);
  expect(counts.reduce((a, b) => a + b)).toBe(13);
  expect(counts.filter(Boolean).length).toBeGreaterThan(1);
  expect(tagged.size).toBeGreaterThan(4);
  expect([match.clients[0].stats.desyncs, match.warnings]).toEqual([0, []]);
});

test("in tag It is perceived across the zone, and a runner only nearby", async () => {
  const match = await playground([10, 80, 45]);
  const scene = match.clients[1].frame();
  expect([0, 2].map((seat) => drawn(scene, seat) !== undefined)).toEqual([true, false]);
});

test("computer players do not start a person's clock", async () => {
  const match = await field((map) => map.exit(190, 4), { players: 1, bots: 2 });
  const clock = match.world.get(match.world.root, Clock);
  match.run(120);
  expect(clock.startTick).toBe(0);
  match.clients[0].hold({ jump: true });
  match.run(20);
  expect(clock.startTick).toBeGreaterThan(120);
});
