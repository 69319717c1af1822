import { component, int } from "trifulca";
import { testMatch } from "trifulca/testing";
import { describe, expect, test } from "vitest";
import { Ball, Body, Runner, runnerOf, Thrown, tagGame } from "./tag.fixture.ts";

const RIGHT = { move: { x: 1, y: 0 } };
const bodyOf = (world, seat) => world.get(runnerOf(world, seat), Body);
const runnerIn = (world, seat) => world.get(runnerOf(world, seat), Runner);

function settled(options, game = tagGame()) {
  const match = testMatch(game, { players: 2, ...options });
  match.run(240);
  return match;
}

describe.each([false, true])("on a link with reliable %s", (reliable) => {
  test.each([0, 1, 3])("a press shows within an input delay of %i + 1 ticks at 150 ms", (inputDelayTicks) => {
    const match = settled({ link: { rttMs: 150, reliable } }, tagGame({ sync: { inputDelayTicks } }));
    const [client] = match.clients;
    const pressedAt = client.world.tick;
    client.hold(RIGHT);
    while (bodyOf(client.world, 0).x === 0) match.run(0.25);
    expect(client.world.tick - pressedAt).toBe(inputDelayTicks + 1);
    expect(bodyOf(match.world, 0).x).toBe(0);
  });

  test("a player's own moves are never corrected on a steady link", () => {
    const match = settled({ link: { rttMs: 150, jitterMs: 10, reliable } });
    const [client] = match.clients;
    const before = client.stats.rollbacks;
    for (let turn = 0; turn < 40; turn++) {
      client.hold({ move: { x: (turn % 3) - 1, y: 0 }, fire: turn % 2 === 0 });
      match.run(7);
    }
    expect(client.stats.rollbacks - before).toBe(0);
    expect(runnerIn(match.world, 0).throws).toBe(20);
  });

  test.each([1, 2, 3])("every client ends on the host's state after a bad spell, seed %i", (seed) => {
    const link = { rttMs: 200, jitterMs: 40, loss: 0.2, duplicates: 0.2, reordering: 0.1, reliable };
    const match = testMatch(tagGame(), { players: 3, bots: 1, link, seed });
    for (const client of match.clients) client.autoplay();
    const hashes = new Map();
    for (let count = 0; count < 1200; count++) {
      match.run();
      hashes.set(match.world.tick, match.world.state.hash("shared"));
    }
    for (const { guest, stats, endReason } of match.clients) {
      const { newest } = guest.match.receiver;
      expect(newest.hash("shared")).toBe(hashes.get(newest.tick));
      expect({ desyncs: stats.desyncs, endReason }).toEqual({ desyncs: 0, endReason: undefined });
      expect(stats.rollbacks).toBeGreaterThan(50);
    }
  });
});

test.each([20, 150, 400])("the client runs just far enough ahead at %i ms", (rttMs) => {
  const match = settled({ link: { rttMs } });
  const stampLead = match.clients[0].world.tick + 1 - match.world.tick;
  const oneWayTicks = rttMs / 2 / (1000 / 60);
  expect(stampLead).toBeGreaterThanOrEqual(oneWayTicks);
  expect(stampLead).toBeLessThan(oneWayTicks + 2.5);
});

test("steering follows a route that gets longer and then shorter", () => {
  const match = settled({ link: { rttMs: 40 } });
  const [client] = match.clients;
  const lead = () => client.world.tick - match.world.tick;
  const atFirst = lead();
  client.setLink({ rttMs: 240 });
  match.run(240);
  expect(Math.abs(lead() - atFirst - 6)).toBeLessThanOrEqual(1);
  client.setLink({ rttMs: 40 });
  match.run(480);
  expect(Math.abs(lead() - atFirst)).toBeLessThanOrEqual(1);
});

test("a press survives three lost packets in a row, and keeps its length", () => {
  const match = settled({ link: { rttMs: 100 } });
  const [client] = match.clients;
  client.setLink({ rttMs: 100, loss: 1 });
  client.hold({ fire: true });
  match.run(3);
  client.setLink({ rttMs: 100 });
  match.run(2);
  client.hold({});
  match.run(30);
  expect(runnerIn(match.world, 0)).toMatchObject({ throws: 1, heldTicks: 5 });
});

test("another player's input is relayed, and shows long before the next snapshot", () => {
  const match = settled({ link: { rttMs: 40 } }, tagGame({ sync: { rate: 1 } }));
  const [client, other] = match.clients;
  const snapshotTick = () => client.guest.match.receiver.newest.tick;
  const last = snapshotTick();
  match.runUntil(() => snapshotTick() > last);
  const [newest, start] = [snapshotTick(), bodyOf(client.world, 1).x];
  other.hold(RIGHT);
  match.run(8);
  expect(bodyOf(client.world, 1).x).toBeGreaterThan(start);
  expect(snapshotTick()).toBe(newest);
});

test("a client waits when its window is full, and takes every correction when snapshots return", () => {
  const match = settled({ link: { rttMs: 100 } }, tagGame({ sync: { windowTicks: 20 } }));
  const [client, other] = match.clients;
  client.setLink({ loss: 1 });
  other.hold(RIGHT);
  match.run(90);
  other.hold({});
  const { receiver, waiting } = client.guest.match;
  expect(waiting).toBe(true);
  expect(client.world.tick).toBe(receiver.newest.tick + 20);
  client.setLink({ rttMs: 100 });
  match.run(30);
  expect(client.world.tick).toBeGreaterThan(match.world.tick);
  expect(bodyOf(match.world, 1).x).toBeGreaterThan(15);
  expect(bodyOf(client.world, 1).x).toBe(bodyOf(match.world, 1).x);
});

test("a predicted ball keeps its key and throws one effect, though the host numbers it differently", () => {
  const match = settled({ link: { rttMs: 200 } });
  const [client, other] = match.clients;
  other.hold({ fire: true });
  match.run(2);
  client.hold({ fire: true, move: { x: 0, y: 1 } });
  const seen = { keys: new Set(), entities: new Set(), effects: [] };
  for (let frame = 0; frame < 100; frame++) {
    match.run(0.5);
    const scene = client.frame();
    seen.effects.push(...scene.effects(Thrown).map(({ x }) => x));
    for (const [entity] of scene.query(Ball)) {
      if (scene.owner(entity).seat !== 0) continue;
      seen.keys.add(scene.key(entity));
      seen.entities.add(entity);
    }
  }
  expect([seen.keys.size, seen.entities.size]).toEqual([1, 2]);
  expect(seen.effects).toEqual([0, 4]);
});

test("a correction is eased in the view and is instant in the world", () => {
  const match = settled({ link: { rttMs: 200 } });
  const [client, other] = match.clients;
  other.hold(RIGHT);
  const largest = { world: 0, view: 0 };
  let last = { world: 4, view: bodyOf(client.frame(), 1).x };
  for (let frame = 0; frame < 240; frame++) {
    match.run(0.25);
    const now = { world: bodyOf(client.world, 1).x, view: bodyOf(client.frame(), 1).x };
    for (const key of ["world", "view"])
      largest[key] = Math.max(largest[key], Math.abs(now[key] - last[key]));
    last = now;
  }
  expect(largest.world).toBeGreaterThan(1.2);
  expect(largest.view).toBeLessThan(0.15);
  expect(last.world - last.view).toBeLessThanOrEqual(1 / 8);
});

test.each(["world", "none"])("steady motion is drawn evenly at 240 Hz with predict %s", (predict) => {
  const match = settled({ link: { rttMs: 80, jitterMs: 8 } }, tagGame({ sync: { predict } }));
  const [client, other] = match.clients;
  other.hold(RIGHT);
  const xs = Array.from({ length: 600 }, () => {
    match.run(0.25);
    return bodyOf(client.frame(), 1).x;
  }).slice(300);
  const speeds = xs.slice(1).map((x, index) => (x - xs[index]) * 32);
  expect(Math.min(...speeds)).toBeGreaterThan(0.85);
  expect(Math.max(...speeds)).toBeLessThan(1.15);
});

test("a local component's values stay on each machine, and outlive rollbacks", () => {
  const Note = component("note", { value: int(0, 1000) }, { local: true });
  const game = tagGame({
    components: [Body, Runner, Ball, Note],
    setup: (world) => world.add(world.root, Note()),
  });
  const match = settled({ link: { rttMs: 100 } }, game);
  const [client, other] = match.clients;
  match.world.get(match.world.root, Note).value = 7;
  match.run(30);
  expect(client.world.get(client.world.root, Note).value).toBe(0);
  client.world.get(client.world.root, Note).value = 9;
  match.run(30);
  other.autoplay();
  match.run(120);
  expect(client.stats.rollbacks).toBeGreaterThan(5);
  expect(client.world.get(client.world.root, Note).value).toBe(9);
});

test("several seats share one connection", () => {
  const match = testMatch(tagGame(), { players: 0, link: { rttMs: 100, loss: 0.1 } });
  const couch = match.join({ seats: 3 });
  match.run(120);
  couch.hold({ move: { x: 0, y: 1 } }, 0);
  couch.hold({ move: { x: 0, y: -1 } }, 2);
  match.run(60);
  expect(couch.seats.map((seat) => Math.sign(bodyOf(match.world, seat).y))).toEqual([1, 0, -1]);
});

test("what a client does to its own world never reaches the host, and is undone", () => {
  const match = settled({ link: { rttMs: 100 } });
  const [client] = match.clients;
  runnerIn(client.world, 0).score = 500;
  match.run(30);
  expect([runnerIn(match.world, 0).score, runnerIn(client.world, 0).score]).toEqual([0, 0]);
});

test.each([5, 20, 60])("snapshots come %i times a second when the game says so", (rate) => {
  const match = settled({}, tagGame({ sync: { rate } }));
  const before = match.clients[0].stats.snapshots;
  match.run(120);
  expect(match.clients[0].stats.snapshots - before).toBe(2 * rate);
});

test("a client that asks for one snapshot a second never waits, and as a spectator stays in the past", () => {
  const match = settled({ link: { rttMs: 50 } });
  const [player, spectator] = [match.join({ snapshotRate: 1 }), match.join({ snapshotRate: 1, seats: 0 })];
  match.run(60);
  spectator.frame();
  match.run(180);
  for (let tick = 0; tick < 1200; tick++) {
    match.run();
    expect([player.guest.match.waiting, spectator.frame().time < match.world.tick - 60]).toEqual([
      false,
      true,
    ]);
  }
});
