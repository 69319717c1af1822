import { hostOnly, Predicted, Riding } from "trifulca";
import { syncTest, testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { Seed } from "../src/sim/schema.ts";
import { Ball, Body, bodyOf, Flash, fieldGame, Raft, Runner, runnerOf, SPEED } from "./field.fixture.ts";

const SLOW = { rttMs: 150, jitterMs: 10 };
const withRaft = {
  setup: (world) => world.spawn(Body(), Raft(), Predicted()),
  start: (seat) => ({ x: 0, y: seat - 0.5 }),
};

/** What `look` finds in each of a client's frames, at one frame a tick. */
function film(match, client, ticks, look) {
  return Array.from({ length: ticks }, () => {
    match.run();
    return look(client.frame());
  });
}
const stepsOf = (values) => values.slice(1).map((value, index) => value - values[index]);
const spread = (values) => Math.max(...values) - Math.min(...values);

function settled(game, link = SLOW) {
  const match = testMatch(game, { players: 2, link });
  for (let tick = 0; tick < 120; tick++) {
    match.run();
    for (const client of match.clients) client.frame();
  }
  return [match, ...match.clients];
}

test("our own move shows within three ticks, and another's only after the round trip", () => {
  const [match, ana, ben] = settled(fieldGame());
  ana.hold({ move: { x: 1, y: 0 } });
  const frames = film(match, ana, 30, (scene) => [bodyOf(scene, 0).x, bodyOf(ben.frame(), 0).x]);
  expect(frames.findIndex(([own]) => own > 0)).toBeLessThan(3);
  expect(frames.findIndex(([, other]) => other > 0)).toBeGreaterThan(9);
});

test.for([0, 0.05])("both are drawn moving evenly, with a loss of %d", (loss) => {
  const [match, ana, ben] = settled(fieldGame(), { ...SLOW, loss });
  for (const client of [ana, ben]) client.hold({ move: { x: 1, y: 0 } });
  film(match, ana, 60, () => {});
  const frames = film(match, ana, 240, (scene) => [0, 1].map((seat) => bodyOf(scene, seat).x));
  for (const seat of [0, 1]) {
    for (const step of stepsOf(frames.map((xs) => xs[seat])))
      expect(Math.abs(step / SPEED - 1)).toBeLessThan(0.21);
  }
});

test("a client is told nobody else's input, and no seed", () => {
  const [match, ana, ben] = settled(fieldGame());
  ben.hold({ move: { x: 1, y: 1 } });
  match.run(30);
  expect(ana.world.players.map(({ seat }) => seat)).toEqual([0]);
  expect(ana.frame().players.map(({ input }) => input.move)).toEqual([
    { x: 0, y: 0 },
    { x: 0, y: 0 },
  ]);
  expect([match.world, ana.world].map((world) => world.has(world.root, Seed))).toEqual([true, false]);
});

test("what only the host does to us is eased in, and its effect comes once", () => {
  const shove = hostOnly((world) => {
    if (world.tick !== 300) return;
    bodyOf(world, 0).y += 1;
    world.emit(Flash(), runnerOf(world, 0));
  });
  const [match, ana] = settled(fieldGame({ more: [shove] }), { rttMs: 600 });
  const frames = film(match, ana, 240, (scene) => [bodyOf(scene, 0).y, scene.effects(Flash).length]);
  const ys = frames.map(([y]) => y);
  expect([ys[0], ys.at(-1)]).toEqual([0, 1]);
  expect(Math.max(...stepsOf(ys))).toBeLessThan(0.25);
  expect(frames.reduce((sum, [, count]) => sum + count, 0)).toBe(1);
});

test("a predicted effect reaches its player at once, and each view once", () => {
  const [match, ana, ben] = settled(fieldGame());
  ana.hold({ fire: true });
  const frames = film(match, ana, 90, (scene) => [
    scene.effects(Flash).length,
    ben.frame().effects(Flash).length,
  ]);
  expect(frames.findIndex(([own]) => own)).toBeLessThan(3);
  expect([0, 1].map((side) => frames.filter((counts) => counts[side]).length)).toEqual([1, 1]);
});

test("two riders stand still on a raft that is drawn in the present", () => {
  const [match, ana] = settled(fieldGame(withRaft), { ...SLOW, loss: 0.05 });
  const frames = film(match, ana, 400, (scene) => {
    const [[raft, { x }]] = scene.query(Body, Raft);
    expect(scene.timeOf(raft) - scene.timeOf(runnerOf(scene, 1))).toBeGreaterThan(9);
    return [x, bodyOf(scene, 0).x - x, bodyOf(scene, 1).x - x];
  });
  expect(spread(frames.map(([x]) => x))).toBeGreaterThan(11);
  for (const rider of [1, 2]) expect(spread(frames.map((xs) => xs[rider]))).toBeLessThan(1e-6);
});

test("another player who steps off it does not jump", () => {
  const [match, ana, ben] = settled(fieldGame(withRaft));
  film(match, ana, 188 - match.world.tick, () => {});
  ben.hold({ move: { x: 0, y: 1 } });
  const frames = film(match, ana, 90, (scene) => [
    bodyOf(scene, 1).x,
    scene.get(runnerOf(scene, 1), Riding).carrier,
  ]);
  expect([frames[0][1] !== 0, frames.at(-1)[1]]).toEqual([true, 0]);
  // Left alone, the lift of 14 ticks at 0.1 a tick would go in one frame.
  expect(Math.max(...stepsOf(frames.map(([x]) => x)).map(Math.abs))).toBeLessThan(0.2);
});

test.for([
  ["our own", 0],
  ["another's", 1],
])("%s ball is in its thrower's time near them and in the other's near those, with no jump", ([, viewer]) => {
  const [match, ...clients] = settled(fieldGame({ start: (seat) => ({ x: seat * 16, y: 0 }) }), {
    rttMs: 200,
  });
  clients[0].hold({ toss: true });
  const frames = film(match, clients[viewer], 130, (scene) =>
    [...scene.query(Body, Ball)].map(([ball, { x }]) => {
      const [toThrower, toCatcher] = [0, 1].map(
        (seat) => scene.timeOf(ball) - scene.timeOf(runnerOf(scene, seat)),
      );
      return { x, toThrower, toCatcher };
    }),
  );
  expect(frames.map(({ length }) => length).join("")).toMatch(/^0*1+0+$/);
  const flight = frames.flat();
  expect(flight[0].x).toBeLessThan(1.01);
  expect(Math.abs(flight[0].toThrower)).toBeLessThan(0.5);
  expect(Math.abs(flight[0].toCatcher)).toBeGreaterThan(12);
  expect(Math.abs(flight.find(({ x }) => x > 15.5).toCatcher)).toBeLessThan(0.5);
  // In its first tick it has nowhere to come from, and in its last nowhere to go.
  for (const step of stepsOf(flight.slice(1, -1).map(({ x }) => x))) {
    expect(step).toBeGreaterThan(0.35 / 4);
    expect(step).toBeLessThan(2.15 / 4);
  }
});

test("at the end of a match every client shows its last state", () => {
  const [match, ana] = settled(
    fieldGame({ result: (world) => (world.tick >= 200 ? { places: [[0], [1]] } : undefined) }),
  );
  match.runUntil(() => ana.room.phase === "finished");
  match.run(40);
  expect(ana.frame().get(runnerOf(ana.frame(), 1), Runner).steps).toBe(
    match.world.get(runnerOf(match.world, 1), Runner).steps,
  );
});

test("the game passes the sync test", () => {
  expect(syncTest(fieldGame({ ...withRaft, sync: { rewindMs: 400 } }), { ticks: 600 }).mismatches).toBe(0);
});
