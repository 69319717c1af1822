import { childOf, Mirrored, ownedBy, Predicted, Riding } from "trifulca";
import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { crossBorders, QUARTERS, zonedGame } from "./crossings.fixture.ts";
import { Ball, Body, bodyOf, Diary, Flash, Raft, Runner, runnerOf, Sign, SPEED } from "./field.fixture.ts";

const EAST = { move: { x: 1, y: 0 } };
const homeOf = (match, seat) =>
  match.zones.find((world) => world.players.some((player) => player.seat === seat));
const homesOf = (match, seats) => seats.map((seat) => homeOf(match, seat)?.zone);
const at = (places) => ({ start: (seat) => ({ x: places[seat], y: -30 }) });

test("under loss, nobody who crosses is lost, doubled or run twice, in a zone or on a screen", () => {
  const count = process.env.SOAK ? 10_000 : 300;
  const tally = crossBorders({
    count,
    players: 6,
    link: { rttMs: 120, jitterMs: 20, loss: 0.1, duplicates: 0.05 },
  });
  if (process.env.SOAK) console.log(tally);
  expect(tally).toMatchObject({
    lost: 0,
    doubled: 0,
    misrun: 0,
    unseen: 0,
    seenTwice: 0,
    desyncs: 0,
    dropped: 0,
  });
}, 900_000);

test("a crossing shows on neither screen: the runner keeps their key and their pace", () => {
  const match = testMatch(zonedGame(at([-8, -4])), { players: 2, link: { rttMs: 150 } });
  const frames = [];
  for (let tick = 0; tick < 240; tick++) {
    if (tick === 100) match.clients[0].hold(EAST);
    match.run();
    const scenes = match.clients.map((client) => client.frame());
    if (tick < 130 || tick > 205) continue;
    frames.push(
      scenes.map((scene) => ({
        x: bodyOf(scene, 0).x,
        key: scene.key(runnerOf(scene, 0)),
        other: bodyOf(scene, 1).x,
        zone: scene.zone,
      })),
    );
  }
  expect([frames[0][0].zone, frames.at(-1)[0].zone, frames.at(-1)[1].zone]).toEqual(["sw", "se", "sw"]);
  for (const [index, views] of frames.slice(1).entries()) {
    for (const [side, { x, key, other }] of views.entries()) {
      const before = frames[index][side];
      expect([key, other]).toEqual([before.key, -4]);
      expect(Math.abs((x - before.x) / SPEED - 1)).toBeLessThan(0.4);
    }
  }
});

test("a player takes along their secrets, their children, what they hold and what they refer to", () => {
  const match = testMatch(
    zonedGame({ ...at([-1]), setup: (world) => world.spawn(Body({ y: 50 }), Raft(), Predicted()) }),
  );
  const { world } = match;
  const runner = runnerOf(world, 0);
  const [[raft]] = world.query(Raft);
  for (let count = 0; count < 5; count++) match.zones[1].spawn(Sign());
  world.add(runner, Diary({ text: "dear diary" }), Sign({ about: raft }));
  world.spawn(Sign({ text: "hat", about: runner }), childOf(runner));
  match.clients[0].hold({ ...EAST, fire: true });
  match.run(60);

  const there = homeOf(match, 0);
  const arrived = runnerOf(there, 0);
  const [hat] = there.children(arrived);
  expect([there.zone, there.player(0).name, there.get(arrived, Diary).text]).toEqual([
    "se",
    "Player 1",
    "dear diary",
  ]);
  expect(there.get(hat, Sign).toJSON()).toEqual({ text: "hat", about: arrived });
  expect(there.has(there.get(arrived, Sign).about, Raft)).toBe(true);
  expect(there.get(arrived, Runner).shots).toBe(1);
  expect(match.clients[0].world.get(arrived, Diary).text).toBe("dear diary");
  expect([...world.query(Runner)]).toEqual([]);
  expect([...world.query(Runner, Mirrored)]).toHaveLength(1);
});

test("players on either side of a border see each other, their effects and their balls, and no secret", () => {
  const match = testMatch(zonedGame(at([-4, 4])), { players: 2 });
  const [west, east] = match.clients;
  match.run(30);
  expect(homesOf(match, [0, 1])).toEqual(["sw", "se"]);
  east.frame();
  west.hold({ fire: true, toss: true, aim: 1 });
  let flashes = 0;
  for (let tick = 0; tick < 40; tick++) {
    match.run();
    flashes += east.frame().effects(Flash).length;
  }
  const scene = east.frame();
  expect([flashes, bodyOf(scene, 0).x, scene.player(0).name, [...scene.query(Ball)].length]).toEqual([
    1,
    -4,
    "Player 1",
    1,
  ]);
  expect(scene.has(runnerOf(scene, 0), Diary)).toBe(false);
});

test("a shot across a border strikes once, in the zone that runs its target", () => {
  const match = testMatch(zonedGame({ ...at([-4, 4]), sync: { rewindMs: 400 } }), {
    players: 2,
    link: { rttMs: 100 },
  });
  match.run(60);
  match.clients[0].hold({ fire: true });
  match.run(60);
  const there = homeOf(match, 1);
  expect([there.zone, there.get(runnerOf(there, 1), Runner).struck]).toEqual(["se", 1]);
});

test("what belongs to nobody is mirrored near a border, and goes when it does", () => {
  const match = testMatch(zonedGame(at([-4])));
  const east = match.zones[1];
  const signs = [3, 30].map((x) => east.spawn(Body({ x, y: -30 }), Sign({ text: `at ${x}` })));
  const seen = () => [...match.world.query(Sign, Mirrored)].map(([, { text }]) => text);
  match.run(2);
  expect(seen()).toEqual(["at 3"]);
  east.despawn(signs[0]);
  match.run();
  expect(seen()).toEqual([]);
});

test("a full zone keeps a player out until there is space, and they still see into it", () => {
  const match = testMatch(zonedGame({ ...at([40, 45]), plan: { capacity: 1 } }), { players: 2 });
  match.run(30);
  expect(homesOf(match, [0, 1])).toEqual(["sw", "se"]);
  expect([bodyOf(match.clients[0].frame(), 1).x, bodyOf(match.clients[1].frame(), 0).x]).toEqual([45, 40]);
  match.clients[1].leave();
  match.run(30);
  expect(homesOf(match, [0, 1])).toEqual(["se", undefined]);
  expect(match.zones.flatMap((world) => [...world.query(Runner, Mirrored)])).toEqual([]);
});

test("where every zone is full, those who wait for each other's places go round together", () => {
  const corners = [
    [30, -30],
    [30, 30],
    [-30, 30],
    [-30, -30],
  ];
  const start = (seat) => ({ x: corners[seat][0], y: corners[seat][1] });
  const match = testMatch(zonedGame({ start, plan: { capacity: 1 } }), { players: 0, bots: 4 });
  match.join({ seats: 0 });
  match.run(30);
  expect(homesOf(match, [0, 1, 2, 3])).toEqual(["se", "ne", "nw", "sw"]);
});

test("players who share a client cross together, and computer players cross too", () => {
  const match = testMatch(zonedGame({ ...at([-1, -1, -50]), bot: () => () => EAST }), {
    players: 0,
    bots: 1,
  });
  const couch = match.join({ seats: 2 });
  couch.hold(EAST);
  match.run(90);
  expect(homesOf(match, [0, 1, 2])).toEqual(["se", "se", "se"]);
  expect(bodyOf(couch.frame(), 2).x).toBe(-50);
});

test("a seat that is left and taken in one tick holds only its new player", () => {
  const match = testMatch(zonedGame({ ...at([-30, 4]), players: { min: 1, max: 2 } }), {
    players: 1,
    bots: 1,
  });
  match.runUntil(() => homeOf(match, 1)?.zone === "se");
  match.run(5);
  match.join({ name: "New" });
  match.run(60);
  const names = match.zones.map((world) => world.player(1)?.name);
  expect(names).toEqual(["New", "New", undefined, undefined]);
  expect(match.zones.flatMap((world) => [...world.query(Riding)])).toHaveLength(2);
});

test("a zone cannot give an entity to a player whom it only mirrors", () => {
  const match = testMatch(zonedGame(at([4])));
  match.run(5);
  expect(() => match.world.spawn(Sign(), ownedBy({ seat: 0 }))).toThrow("is in another zone");
});

test.for([
  [{ areas: [] }, "1 to 64 areas"],
  [{ overlap: 0 }, "overlap must be above 0"],
  [{ areas: [QUARTERS.areas[0], QUARTERS.areas[0]] }, 'two areas are named "sw"'],
  [{ areas: [{ ...QUARTERS.areas[0], right: -200 }] }, "needs left < right"],
])("a plan of %o is refused", ([plan, message]) => {
  expect(() => testMatch(zonedGame({ plan }))).toThrow(message);
});
