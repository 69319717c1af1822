import { readFileSync } from "node:fs";
import { syncTest, testMatch, testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import game, { Beam, Body, Burst, GOAL, Gun, Score, Soldier } from "./rules.ts";

const of = (world, seat, component) => world.get(world.player(seat).entity, component);
const put = (world, seat, x, y) => Object.assign(of(world, seat, Body), { x, y });
const seatsIn = (world, component) => [...world.query(component)].map(([entity]) => world.owner(entity).seat);

test("a client is sent only the enemies that its team has in sight, and never their ammunition", () => {
  const match = testMatch(game, { players: 3, link: { rttMs: 60 } });
  const knownWith = (enemy, mate = [-16, 0]) => {
    for (const [seat, [x, y]] of [[2, 1], enemy, mate].entries()) put(match.world, seat, x, y);
    match.run(30);
    expect(seatsIn(match.clients[0].world, Gun)).toEqual([0, 2]);
    return seatsIn(match.clients[0].world, Soldier);
  };
  expect(knownWith([2, -3]), "in the open").toEqual([0, 1, 2]);
  expect(knownWith([6, 1]), "as near, behind a wall").toEqual([0, 2]);
  expect(knownWith([6, 1], [9, 1]), "seen by a team-mate").toEqual([0, 1, 2]);
  expect(knownWith([16, 9], [0, 9]), "beyond sight").toEqual([0, 2]);
});

test("at 200 ms, the railgun hits a runner where the shooter saw them, long after they have left", () => {
  const match = testMatch(game, { players: 2, link: { rttMs: 200 } });
  const [shooter, runner] = match.clients;
  put(match.world, 0, -2, 0);
  put(match.world, 1, 2, -4);
  match.run(60);
  runner.hold({ move: { x: 0, y: 1 } });
  match.runUntil(() => of(shooter.frame(), 1, Body).y > -0.1, 120);
  shooter.hold({ aim: { x: 1, y: 0 }, rail: true });
  const shown = [];
  match.runUntil(() => {
    shown.push(...shooter.frame().effects(Beam));
    return of(match.world, 0, Gun).rails === 0;
  }, 60);
  expect(shown, "before the host knew of the shot").toHaveLength(1);
  expect(of(match.world, 1, Body).y).toBeGreaterThan(1.5);
  expect(of(match.world, 1, Soldier).health).toBe(1);
});

test("at 200 ms with loss, bolts bring an enemy down, and both see each hit and the point", () => {
  const match = testMatch(game, { players: 2, link: { rttMs: 200, jitterMs: 20, loss: 0.05 } });
  put(match.world, 0, -2, 0);
  put(match.world, 1, 2, 0);
  match.run(60);
  match.clients[0].hold({ aim: { x: 1, y: 0 }, fire: true });
  const bursts = [[], []];
  for (let tick = 0; tick < 120; tick++) {
    match.run();
    for (const [seat, client] of match.clients.entries())
      bursts[seat].push(
        ...client
          .frame()
          .effects(Burst)
          .map(({ size }) => size),
      );
  }
  for (const [seat, { world }] of match.clients.entries()) {
    expect(bursts[seat]).toEqual([1, 1, 1, 3]);
    expect(world.get(world.root, Score).teams).toEqual([1, 0]);
  }
  match.runUntil(() => of(match.world, 1, Soldier).health === 4, 150);
  expect(of(match.world, 1, Body).x).toBe(16);
});

test("neither weapon passes a wall, or hurts a team-mate", () => {
  const rules = testWorld(game, { players: 3 });
  for (const [seat, x] of [1.5, 6, 2.8].entries()) put(rules.world, seat, x, 1);
  rules.hold(0, { aim: { x: 1, y: 0 }, fire: true, rail: true });
  rules.run(20);
  expect(rules.effects(Beam)).toMatchObject([{ toX: 3.5 }]);
  rules.run(60);
  expect([1, 2].map((seat) => of(rules.world, seat, Soldier).health)).toEqual([4, 4]);
});

test("pick-ups heal and reload, and come back after ten seconds", () => {
  const rules = testWorld(game, { players: 2 });
  put(rules.world, 0, 0, 9);
  put(rules.world, 1, 0, 0);
  const soldier = Object.assign(of(rules.world, 0, Soldier), { health: 1 });
  rules.run();
  expect([soldier.health, of(rules.world, 1, Gun).rails]).toEqual([4, 3]);
  soldier.health = 1;
  expect(rules.runUntil(() => soldier.health === 4)).toBe(600);
});

test("the team that reaches the goal wins, and a tie there plays on", () => {
  const rules = testWorld(game, { players: 4 });
  const resultAt = (...teams) => {
    rules.world.get(rules.world.root, Score).teams = teams;
    return rules.result?.places.join(" before ");
  };
  expect(resultAt(GOAL - 1, 0)).toBeUndefined();
  expect(resultAt(GOAL, GOAL)).toBeUndefined();
  expect(resultAt(GOAL, 3)).toBe("0,2 before 1,3");
  expect(resultAt(GOAL, GOAL + 1)).toBe("1,3 before 0,2");
});

test("bots finish a match within three minutes, and both teams score", () => {
  const rules = testWorld(game, { bots: 6 });
  rules.runUntil(() => rules.result, 3 * 3600);
  expect(Math.min(...rules.world.get(rules.world.root, Score).teams)).toBeGreaterThan(4);
  expect([...rules.misfits]).toEqual([]);
});

test("the rules can be rolled back", () => {
  expect(syncTest(game, { ticks: 600, rollbackTicks: 4 }).mismatches).toBe(0);
});

test("the rules and the view are under 300 lines", () => {
  const sources = ["rules.ts", "view.ts"].map((file) => readFileSync(new URL(file, import.meta.url), "utf8"));
  expect(sources.join("").match(/\n/g).length).toBeLessThan(300);
});
