import fc from "fast-check";
import { defineGame, lockstep, snapshots } from "trifulca";
import { syncTest, testMatch, testWorld } from "trifulca/testing";
import { describe, expect, test, vi } from "vitest";
import tag from "../examples/tag/rules.ts";
import { NIM, nim, Pile, Take, Taken, TURN_TICKS } from "./nim.fixture.ts";

const LINK = { rttMs: 100 };
const pileOf = ({ world }) => world.get(world.root, Pile);
const hashOf = ({ world }) => world.state.hash("shared");

describe("turns", () => {
  test("a command shows everywhere, once, and its giver hears so only when it does", () => {
    const match = testMatch(nim, { link: LINK });
    const [ana, ben] = match.clients;
    ben.frame();
    const answer = ana.command(Take({ count: 3 }));
    expect(match.runUntil(() => answer.settled)).toBeLessThanOrEqual(8);
    expect([answer.refusal, pileOf(ana).sticks]).toEqual([undefined, 18]);
    match.run(2);
    expect([hashOf(ana), hashOf(ben)]).toEqual([hashOf(match), hashOf(match)]);
    expect([ben.frame().effects(Taken), ben.frame().effects(Taken)]).toEqual([[{ count: 3 }], []]);
    expect(ana.stats.snapshots).toBe(1);
  });

  test("an illegal command is refused with its reason, by the client at once and by the host all the same", () => {
    const match = testMatch(nim, { link: LINK });
    const [ana, ben] = match.clients;
    expect(ben.command(Take({ count: 1 }))).toEqual({ settled: true, refusal: "It is not your turn." });
    expect(ana.command(Take({ count: 4 })).refusal).toBe("take.count is out of range.");
    const [before, settle] = [hashOf(match), vi.fn()];
    ben.guest.sendCommand(Take({ count: 1 }), 0, settle);
    match.run(20);
    expect([settle.mock.calls, hashOf(match)]).toEqual([[["It is not your turn."]], before]);
  });

  test("of two commands sent together, the second is judged after the first", () => {
    const match = testMatch(nim, { link: LINK });
    const answers = [1, 2].map((count) => match.clients[0].command(Take({ count })));
    match.run(20);
    expect(answers.map(({ refusal }) => refusal)).toEqual([undefined, "It is not your turn."]);
    expect(pileOf(match).sticks).toBe(20);
  });

  test("while nobody moves no rules run, the room is seldom woken, and only keep-alives travel", () => {
    const system = vi.fn();
    const idle = defineGame({ ...NIM, wakeTick: undefined, systems: [system] });
    const match = testMatch(idle, { link: { ...LINK, reliable: true } });
    match.run(60);
    const [{ stats }] = match.clients;
    const woken = vi.spyOn(match.host, "tick");
    system.mockClear();
    match.run(60 * 60);
    expect(system).not.toHaveBeenCalled();
    expect(woken.mock.calls.length / 60).toBeLessThan(5);
    expect((match.clients[0].stats.downBytes - stats.downBytes) / 60).toBeLessThan(12);
    expect(match.clients[0].frame().time).toBeCloseTo(match.host.match.clockTick, -2.1);
  });

  test("the tick that the rules ask for is run, and no other", () => {
    const match = testMatch(nim, { link: LINK });
    match.run(2 * TURN_TICKS + 30);
    for (const end of [match, ...match.clients]) {
      expect([end.world.tick, pileOf(end).sticks]).toEqual([2 * TURN_TICKS, 19]);
      // The first effect has gone, though the tick of its expiry was never run.
      expect([...end.world.query(Taken.component)]).toHaveLength(1);
    }
    expect(match.clients[0].frame().time - 2 * TURN_TICKS).toBeGreaterThan(30);
  });

  test("a late spectator gets the state and the time, and follows from there", () => {
    const match = testMatch(nim, { link: LINK });
    match.clients[0].command(Take({ count: 2 }));
    match.run(300);
    const watcher = match.join({ seats: 0 });
    match.run(30);
    expect(watcher.frame().time).toBeCloseTo(match.clients[0].frame().time, -0.7);
    expect(watcher.command(Take({ count: 1 })).refusal).toBe("You are only watching.");
    match.clients[1].command(Take({ count: 3 }));
    match.run(20);
    expect([pileOf(watcher).sticks, hashOf(watcher)]).toEqual([16, hashOf(match)]);
  });

  test("a client that differs is repaired, and the host logs the field", () => {
    const match = testMatch(nim, { link: LINK });
    const [ana, ben] = match.clients;
    pileOf(ben).sticks = 50;
    ana.command(Take({ count: 1 }));
    match.run(90);
    expect([hashOf(ben), ben.stats.desyncs, ana.stats.desyncs]).toEqual([hashOf(match), 1, 0]);
    expect(match.warnings).toEqual([
      expect.stringMatching(/Player 2 was repaired.*pile\.sticks = 49, and the host's had 20/),
    ]);
  });

  test("two on one client take turns, and a computer on the host answers", () => {
    const seat = testMatch(nim, { players: 0 });
    const both = seat.join({ seats: 2 });
    seat.runUntil(() => both.guest.match?.started);
    for (const player of [0, 1]) {
      both.command(Take({ count: 2 }), player);
      seat.run(5);
    }
    expect(pileOf(seat).sticks).toBe(17);
    const match = testMatch(nim, { players: 1, bots: 1 });
    match.clients[0].command(Take({ count: 1 }));
    match.run(6);
    expect([pileOf(match).turn, pileOf(match).sticks < 20]).toEqual([0, true]);
  });

  test("on any link, bots finish matches and rematches with every client at the host's state", () => {
    const link = fc.record({
      rttMs: fc.integer({ min: 0, max: 400 }),
      jitterMs: fc.integer({ min: 0, max: 40 }),
      loss: fc.constantFrom(0, 0.1, 0.2),
      duplicates: fc.constantFrom(0, 0.2),
    });
    const property = fc.property(link, fc.nat(), (conditions, seed) => {
      const match = testMatch(nim, { seed });
      for (const client of match.clients) client.setLink(conditions);
      for (const client of match.clients) client.autoplay();
      for (const number of [1, 2]) {
        match.runUntil(() => match.reports.length === number);
        match.run(240);
        for (const client of match.clients) {
          expect([hashOf(client), client.stats.desyncs]).toEqual([hashOf(match), 0]);
          client.rematch();
        }
      }
    });
    fc.assert(property, { numRuns: 20 });
  });

  test("a move whose packet is lost costs about one more round trip", () => {
    const match = testMatch(nim, { link: LINK });
    const [ana] = match.clients;
    match.run(200);
    const answer = ana.command(Take({ count: 1 }));
    ana.links[0].up.conditions = { loss: 1 };
    match.run();
    ana.setLink(LINK);
    expect(match.runUntil(() => answer.settled)).toBeLessThan(17);
  });

  test("a test world and the sync test skip the same ticks", () => {
    const scene = testWorld(nim);
    scene.run(100);
    expect([scene.command(1, Take({ count: 1 })), scene.world.tick]).toEqual(["It is not your turn.", 1]);
    expect([scene.command(0, Take({ count: 1 })), scene.world.tick]).toEqual([undefined, 102]);
    scene.run(TURN_TICKS + 5);
    expect([scene.world.tick, pileOf(scene).sticks]).toEqual([102 + TURN_TICKS, 19]);
    expect(syncTest(nim, { ticks: 2000 })).toMatchObject({
      mismatches: 0,
      matches: expect.toSatisfy((n) => n > 3),
    });
    let outside = 0;
    const leaky = defineGame({ ...NIM, systems: [(world) => (pileOf({ world }).luck = outside++ % 99)] });
    expect(syncTest(leaky, { ticks: 200 }).firstMismatch.field).toBe("pile.luck");
  });

  test("held input is refused when the game is defined", () => {
    expect(() => defineGame({ ...tag, sync: lockstep({ rate: "turns" }) })).toThrow("no input that is held");
    expect(() => lockstep({ rate: 0 })).toThrow("from 1 to 60");
  });
});

describe("a fixed rate", () => {
  const game = defineGame({ ...tag, sync: lockstep({ rate: 10 }) });

  test("clients that are sent only inputs come to the host's state, a late one too", () => {
    const match = testMatch(game, { players: 2, bots: 1, options: { seconds: 10 } });
    for (const client of match.clients) client.setLink({ rttMs: 150, jitterMs: 20, loss: 0.1 });
    match.run(100);
    match.join({ link: LINK });
    for (const client of match.clients) client.autoplay();
    match.runUntil(() => match.result);
    match.run(120);
    for (const client of match.clients) {
      expect([hashOf(client), client.stats.snapshots, client.stats.desyncs]).toEqual([hashOf(match), 1, 0]);
      expect(client.guest.counts.inputChanges).toBeGreaterThan(5);
    }
  });

  test("batches are drawn as even motion", () => {
    const match = testMatch(game, { link: { rttMs: 80, jitterMs: 10 } });
    const times = Array.from({ length: 300 }, () => {
      match.run();
      return match.clients[0].frame().time;
    });
    const steps = times.slice(120).map((time, index) => time - times[index + 119]);
    expect(Math.min(...steps)).toBeGreaterThan(0.75);
    expect(Math.max(...steps)).toBeLessThan(1.25);
    expect(match.world.tick - times.at(-1)).toBeLessThan(12);
  });

  test("a tap is not lost, what is held stays held, and a silent client lets go", () => {
    const match = testMatch(game, { link: LINK });
    const [client] = match.clients;
    const { input } = match.world.player(0);
    client.hold({ dash: true });
    match.run();
    client.hold({ move: { x: 1, y: 0 } });
    match.runUntil(() => input.dash, 20);
    match.run(200);
    expect(input.move.x).toBe(1);
    client.setLink({ loss: 1 });
    match.runUntil(() => input.move.x === 0, 150);
    client.setLink(LINK);
    match.runUntil(() => input.move.x === 1, 60);
  });
});

test.each(["world", "none"])("commands work with snapshots too, predicting %s", (predict) => {
  const match = testMatch(defineGame({ ...NIM, sync: snapshots({ predict }) }), { link: LINK });
  const answers = [...match.clients].reverse().map((client) => client.command(Take({ count: 2 })));
  // Both arrive in one tick, where the first seat's comes first.
  match.runUntil(() => answers[1].settled, 30);
  expect([answers[1].refusal, pileOf(match.clients[0]).sticks <= 19]).toEqual([undefined, true]);
  match.run(30);
  const refused = match.clients[1 - pileOf(match).turn].command(Take({ count: 1 }));
  match.run(30);
  expect(refused.refusal).toBe("It is not your turn.");
});
