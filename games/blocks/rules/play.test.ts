import { Platform, Position, respawn } from "trifulca/flat";
import { expect, test } from "vitest";
import { FLOOR, partsOf, yard } from "./blocks.fixture.ts";
import { Clock, Door } from "./components.ts";
import { Click, Death, Home, Saved } from "./effects.ts";
import { DEAD_TICKS } from "./lives.ts";
import { COUNTDOWN_TICKS, CURTAIN_TICKS } from "./referee.ts";

const RIGHT = { move: { x: 1, y: 0 } };

function put(play, seat, x, ticks = 2) {
  respawn(play.world, partsOf(play.world, seat).block, { x, y: FLOOR });
  play.run(ticks);
}

const isOpen = ({ world }) => [...world.query(Door)][0][1].isOpen;

test.each([
  ["a hazard", (map) => map.hazard(30, 4, 31, 5)],
  ["a fall out of the map", () => {}],
])("%s sends a block back to its checkpoint", async (_, draw) => {
  const play = await yard((map) => [map.checkpoint(20, 4), draw(map)]);
  const { at, progress } = partsOf(play.world);
  play.hold(0, RIGHT);
  play.runUntil(() => progress.checkpoint === 1);
  expect(play.effects(Saved)).toHaveLength(1);
  play.runUntil(() => progress.deaths === 1);
  expect(play.effects(Death)).toHaveLength(1);
  play.hold(0, {});
  expect(play.runUntil(() => partsOf(play.world).state === "alive")).toBe(DEAD_TICKS);
  play.run(30);
  expect([at.x, at.y, progress.deaths]).toEqual([20, FLOOR + 0.5, 1]);
});

test("retry goes back to the start, and a rider stays behind", async () => {
  const play = await yard(undefined, { players: 2 });
  put(play, 0, 50);
  respawn(play.world, partsOf(play.world, 1).block, { x: 50, y: FLOOR + 1 });
  play.run(5);
  play.hold(0, { retry: true });
  play.run(60);
  expect([0, 1].map((seat) => partsOf(play.world, seat).at.toJSON())).toEqual(
    [10, 50].map((x) => ({ x, y: FLOOR + 0.5 })),
  );
});

test("a spring throws a block as high as it says, with or without the button", async () => {
  const play = await yard((map) => map.spring(20, 4, 9));
  put(play, 0, 20);
  const { at, body } = partsOf(play.world);
  play.runUntil(() => body.vy <= 0);
  expect(at.y - 0.5 - FLOOR).toBeCloseTo(9, 0);
});

test.each([
  ["plate", [], 20],
  ["timer", [3], 180],
])("a %s holds a door open, and %j seconds more", async (kind, more, ticks) => {
  const play = await yard((map) => [map[kind](20, 4, "a", ...more), map.door(30, 4, 31, 8, "a")]);
  put(play, 0, 20);
  expect(play.effects(Click)).toHaveLength(1);
  play.run(400);
  put(play, 0, 10, 1);
  expect(play.runUntil(() => !isOpen(play))).toBe(ticks);
  play.hold(0, RIGHT);
  put(play, 0, 25, 90);
  expect(partsOf(play.world).at.x).toBeLessThan(30);
});

test("a plate stays down while anyone is on it, and comes up when the last leaves the game", async () => {
  const play = await yard((map) => [map.plate(20, 4, "a"), map.door(30, 4, 31, 8, "a")], { players: 3 });
  put(play, 0, 20);
  put(play, 1, 20);
  put(play, 0, 10, 60);
  expect(isOpen(play)).toBe(true);
  play.leave(1);
  play.run(30);
  expect(isOpen(play)).toBe(false);
});

test("a door does not shut on anyone", async () => {
  const play = await yard((map) => [map.plate(20, 4, "a"), map.door(30, 4, 31, 8, "a")]);
  put(play, 0, 20);
  put(play, 0, 30.5, 200);
  expect(isOpen(play)).toBe(true);
  put(play, 0, 40);
  expect(isOpen(play)).toBe(false);
});

test("a wired platform waits for its lever, and then runs for good", async () => {
  const play = await yard((map) => [
    map.lever(20, 4, "a"),
    map.platform(30, 34, 9, { by: [[60, 0]], speed: 3, wait: 0, circuit: "a" }),
  ]);
  const [[, at]] = play.world.query(Position, Platform);
  play.run(100);
  expect(at.x).toBe(32);
  put(play, 0, 20, 1);
  put(play, 0, 10, 600);
  expect(at.x).toBe(62);
});

const withExit = (options) => yard((map) => map.exit(50, 4), options);

test("the time runs from the first move to the last arrival", async () => {
  const play = await withExit({ players: 2 });
  play.run(100);
  play.hold(0, { jump: true });
  play.run(1);
  play.run(49);
  put(play, 0, 50, 1);
  expect(play.effects(Home)).toHaveLength(1);
  play.run(99);
  put(play, 1, 50, 1);
  expect(play.runUntil(() => play.result)).toBe(CURTAIN_TICKS);
  expect(play.result).toMatchObject({
    places: [[0, 1]],
    together: true,
    time: { board: "yard", ticks: 150 },
  });
});

test("nobody can keep the others waiting past the countdown", async () => {
  const play = await withExit({ players: 2 });
  put(play, 1, 50, 1);
  expect(play.runUntil(() => play.result)).toBe(COUNTDOWN_TICKS + CURTAIN_TICKS);
  expect(play.result.places).toEqual([[1]]);
});

test("the countdown stops if whoever was home leaves", async () => {
  const play = await withExit({ players: 2 });
  put(play, 1, 50);
  play.leave(1);
  play.run(COUNTDOWN_TICKS + 200);
  expect(play.world.get(play.world.root, Clock).closingTick).toBe(0);
  expect(play.result).toBeUndefined();
});

test("a bot neither ends a person's level nor delays it", async () => {
  const play = await withExit();
  for (const name of ["quick", "slow"]) play.join(name, () => ({}));
  play.run();
  put(play, 1, 50, COUNTDOWN_TICKS + 200);
  expect(play.result).toBeUndefined();
  put(play, 0, 50, 1);
  expect(play.runUntil(() => play.result)).toBe(CURTAIN_TICKS);
});
