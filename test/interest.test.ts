import fc from "fast-check";
import { childOf, component, defineGame, Focus, fixed, Nimbus, ownedBy, snapshots } from "trifulca";
import { testMatch } from "trifulca/testing";
import { describe, expect, test } from "vitest";
import { Random } from "../src/sim/random.ts";
import {
  Bang,
  Body,
  bodyOf,
  Diary,
  Flash,
  fieldGame,
  Plan,
  Runner,
  runnerOf,
  Sign,
} from "./field.fixture.ts";

const interest = { cellSize: 4, hysteresis: 1 };
const signsIn = (world) => [...world.query(Sign)].map(([, { text }]) => text).sort();

/** Which of some signs a player at the origin perceives. Each is `[x, y, nimbus]`, by its name. */
function perceived(focus, signs, more = {}) {
  const match = testMatch(fieldGame({ interest: { ...interest, ...more }, focus }));
  for (const [text, [x, y, nimbus = {}]] of Object.entries(signs))
    match.world.spawn(Body({ x, y }), Sign({ text }), Nimbus(nimbus));
  match.run(10);
  return signsIn(match.clients[0].world);
}

describe("what a focus reaches", () => {
  const ring = { side: [9.9, 0], corner: [9, 9], past: [11.5, 0], far: [12, 0], behind: [-5, 0] };

  test.for([
    ["circle", ["behind", "side"]],
    ["square", ["behind", "corner", "side"]],
    ["cell", ["behind", "past", "side"]],
  ])("a %s", ([shape, expected]) => {
    expect(perceived({ shape, sight: 10 }, ring)).toEqual(expected);
  });

  test("a cone, and whatever sticks into it", () => {
    const signs = { ahead: [-5, 1], aside: [-2, 5], wide: [-2, 5, { sight: 3 }], behind: [5, 0] };
    expect(perceived({ sight: 10, facing: Math.PI, cone: Math.PI / 2 }, signs)).toEqual(["ahead", "wide"]);
  });

  test("a nimbus, which may be large, small or none", () => {
    const signs = {
      beacon: [200, 0, { sight: 195 }],
      tall: [12, 0, { sight: 3 }],
      sly: [8, 0, { sight: -5 }],
      ghost: [1, 0, { hidden: true }],
    };
    expect(perceived({ sight: 10 }, signs)).toEqual(["beacon", "tall"]);
  });

  test("a wall stops sight but not sound, and what peeps round it is seen", () => {
    const blocked = (_, x1, y1, x2, y2) =>
      x1 < 3 !== x2 < 3 && Math.abs(y1 + ((y2 - y1) * (3 - x1)) / (x2 - x1)) < 1;
    const signs = {
      hid: [6, 0],
      loud: [6, 0, { sound: 1 }],
      peeping: [6, 1.5, { sight: 1 }],
      clear: [6, 3],
      distant: [19, 0, { sound: 5 }],
    };
    expect(perceived({ sight: 10, sound: 15 }, signs, { blocked })).toEqual([
      "clear",
      "distant",
      "loud",
      "peeping",
    ]);
  });
});

test("perception can be one-sided", () => {
  const match = testMatch(fieldGame({ interest, focus: { sight: 10, cone: 2 } }), { players: 2 });
  match.run(10);
  expect(match.clients.map(({ world }, seat) => bodyOf(world, 1 - seat) !== undefined)).toEqual([
    true,
    false,
  ]);
  expect(match.clients[1].frame().players.map(({ name }) => name)).toEqual(["Player 1", "Player 2"]);
});

test("what paces on the rim does not flicker", () => {
  const match = testMatch(fieldGame({ interest }));
  const body = match.world.get(match.world.spawn(Body(), Sign()), Body);
  const seenAt = (x) => {
    body.x = x;
    match.run(6);
    return signsIn(match.clients[0].world).length;
  };
  expect([20, 10.5, 9.9, 10.5, 9.9, 10.9, 11.1, 10.5].map(seenAt)).toEqual([0, 0, 1, 1, 1, 1, 0, 0]);
});

test("a player who is only on the roster gets no leeway at the rim", () => {
  const onJoin = (world, { entity, seat }) =>
    world.add(entity, Body({ x: seat * 10.5 }), Focus({ sight: 10 }));
  const match = testMatch(fieldGame({ interest, onJoin, systems: [] }), { players: 2 });
  match.run(20);
  const { world } = match.clients[0];
  expect([world.player(1).name, world.has(world.player(1).entity, Body)]).toEqual(["Player 2", false]);
});

test("a sound with no place is heard by everyone", () => {
  const match = testMatch(fieldGame({ interest }));
  match.world.emit(Bang());
  match.run(15);
  expect(match.clients[0].frame().effects(Bang)).toHaveLength(1);
});

test("an effect is perceived where its subject is, and a loud one is heard from further off", () => {
  const match = testMatch(
    fieldGame({
      interest,
      focus: { sight: 10, sound: 10 },
      start: (seat) => ({ x: [0, 5, 14, 30][seat], y: 0 }),
    }),
    { players: 4 },
  );
  for (const client of match.clients) client.frame();
  match.world.emit(Flash(), runnerOf(match.world, 0));
  match.world.emit(Bang(), runnerOf(match.world, 0));
  match.run(15);
  const got = match.clients
    .map((client) => client.frame())
    .map((scene) => [Flash, Bang].map((kind) => scene.effects(kind).length).join(""));
  expect(got).toEqual(["11", "11", "01", "00"]);
});

test("a team may share its sight, and spectators have only the focus that nobody owns", () => {
  const game = fieldGame({
    interest: { ...interest, sharedByTeam: true },
    start: (seat) => ({ x: seat * 100, y: 0 }),
  });
  const match = testMatch(game, { players: 3 });
  const watcher = match.join({ seats: 0 });
  for (const x of [0, 100, 200, 300]) match.world.spawn(Body({ x }), Sign({ text: `${x}` }));
  match.world.spawn(Body({ x: 300 }), Focus({ sight: 5 }));
  match.run(20);
  expect(match.clients.map(({ world }) => signsIn(world))).toEqual([
    ["0", "200"],
    ["100"],
    ["0", "200"],
    ["300"],
  ]);
  expect([...watcher.world.query(Runner)]).toEqual([]);
});

test("under a budget the nearest stay freshest, and the farthest still come", () => {
  const game = fieldGame({
    interest: { ...interest, bytesPerSecond: 1500 },
    focus: { sight: 100 },
    sync: { predict: "none" },
  });
  const match = testMatch(game, { link: { rttMs: 60 } });
  const [client] = match.clients;
  const random = new Random(1);
  const things = Array.from({ length: 80 }, (_, index) => match.world.spawn(Body({ x: index + 1 }), Sign()));
  match.run(200);
  const [updates, last, before] = [things.map(() => 0), [], client.stats.downBytes];
  for (let tick = 0; tick < 600; tick++) {
    for (const thing of things) match.world.get(thing, Body).y = random.between(-1, 1);
    match.run();
    for (const [index, thing] of things.entries()) {
      const { y } = client.world.get(thing, Body);
      if (y !== last[index]) updates[index]++;
      last[index] = y;
    }
  }
  expect((client.stats.downBytes - before) / 10).toBeLessThan(1500 * 1.15);
  expect(updates[0]).toBeGreaterThan(190);
  expect(updates[20]).toBeGreaterThan(2 * updates[79]);
  expect(updates[79]).toBeGreaterThan(5);
});

describe("secrets", () => {
  /**
   * Plays a match in which `salt` changes only what seat 0 and a spectator may not know, and returns every packet that
   * they were sent: on joining, through loss, after a reconnection, and with the final state.
   */
  function packetsWith(salt, leak = () => {}) {
    const random = new Random(salt);
    const result = (world) => (world.tick >= 500 ? { places: [[0]] } : undefined);
    const game = fieldGame({ interest, result, start: (seat) => ({ x: [0, 5, 6, 100 + salt][seat], y: 0 }) });
    const match = testMatch(game, { players: 4, link: { rttMs: 80 } });
    const { world } = match;
    const [spy, foe, friend, far] = [0, 1, 2, 3].map((seat) => runnerOf(world, seat));
    const packets = [];
    const tap = (client) => {
      const { down } = client.links.at(-1);
      const push = down.push.bind(down);
      down.push = (packet, nowMs) => push(packet, nowMs) ?? packets.push(Buffer.from(packet).toString("hex"));
    };
    const hidden = [
      world.spawn(Body({ x: 50 })),
      world.spawn(Body({ x: 1 }), Nimbus({ hidden: true })),
      world.spawn(Diary(), ownedBy({ seat: 1 })),
    ];
    hidden.push(world.spawn(childOf(far)));
    tap(match.clients[0]);
    match.clients[0].setLink({ rttMs: 80, loss: 0.1 });
    for (let tick = 0; tick < 560; tick++) {
      if (tick === 100) tap(match.join({ seats: 0 }));
      if (tick === 200) tap({ links: [match.clients[0].addLink({ rttMs: 80 })] });
      const text = `secret ${random.int(0, 1e6)}`;
      if (random.chance(0.2)) world.remove(foe, Plan);
      if (random.chance(0.2)) world.add(foe, Plan({ text }), Diary({ text }));
      if (random.chance(0.3)) world.add(friend, Diary({ number: random.int(0, 1e9) }));
      if (random.chance(0.3))
        world.add(random.pick([far, hidden[0]]), Body({ y: random.between(-9, 9) }), Sign({ text }));
      if (random.chance(0.1)) world.add(random.pick([hidden[1], hidden[3]]), Sign({ text }));
      if (random.chance(0.1)) world.add(hidden[2], Diary({ text }));
      if (random.chance(0.1)) world.teleport(far);
      if (random.chance(0.1)) world.emit(Bang({ text }), far);
      world.player(1).input.aim = random.between(-3, 3);
      world.add(friend, Plan({ text: `plan ${tick >> 5}` }));
      world.add(spy, Diary({ number: tick >> 4 }));
      leak(world, salt);
      match.run();
    }
    const known = match.clients[0].world;
    expect([
      known.get(friend, Plan).text,
      known.has(friend, Diary),
      known.has(foe, Plan),
      known.has(foe, Body),
    ]).toEqual(["plan 15", false, false, true]);
    expect([far, ...hidden].filter((one) => known.exists(one))).toEqual([]);
    return packets;
  }

  test("whatever is hidden from a client, it is sent the very same bytes", () => {
    const packets = packetsWith(1);
    expect(packets.length).toBeGreaterThan(300);
    expect(packetsWith(2)).toEqual(packets);
  });

  test("and that comparison notices one visible bit", () => {
    const leak = (world, salt) => world.tick === 300 && world.add(runnerOf(world, 1), Runner({ hits: salt }));
    expect(packetsWith(2, leak)).not.toEqual(packetsWith(1, leak));
  });

  test.for([
    [{ interest: undefined, sync: { predict: "world" } }, 'the secret component "diary" cannot go with'],
    [{ interest, sync: { predict: "world" } }, "interest cannot go with"],
    [{ team: undefined }, "it needs team(world, player)"],
    [{ interest, position: undefined }, "need position"],
    [{ position: Runner }, 'with number fields x and y; "runner" is not'],
    [{ interest: { cellSize: 0 } }, "cellSize"],
  ])("a game with %o is refused", ([settings, message]) => {
    expect(() => fieldGame(settings)).toThrow(message);
  });
});

test("every snapshot that a client decodes, a late joiner's too, is exactly its own view", () => {
  const scenario = fc.record({
    seed: fc.nat(),
    loss: fc.constantFrom(0, 0.3),
    tolerance: fc.constantFrom(undefined, 0.25),
    rttMs: fc.constantFrom(10, 250),
    bytesPerSecond: fc.constantFrom(undefined, 1200),
  });
  fc.assert(
    fc.property(scenario, ({ seed, loss, tolerance, rttMs, bytesPerSecond }) => {
      const Drift = component("drift", { at: fixed(0, 1e4, 1 / 16, { tolerance }) });
      const game = defineGame({
        name: "views",
        players: { min: 1, max: 4 },
        input: {},
        components: [Body, Sign, Diary, Plan, Drift],
        sync: snapshots({ predict: "none" }),
        position: Body,
        interest: { cellSize: 3, hysteresis: 0, bytesPerSecond },
        team: (_, { seat }) => seat % 2,
        onJoin: (world, player) =>
          world.add(player.entity, Body({ x: player.seat * 6 }), Focus({ sight: 10 }), Diary()),
        systems: [],
      });
      const match = testMatch(game, { players: 2, link: { rttMs }, seed });
      const { world } = match;
      const random = new Random(seed);
      const describeAll = (from, seat, isTruth) =>
        [...from.query(Body)].flatMap(([one, body]) => {
          const eye = from.get(from.player(seat).entity, Body);
          const owner = from.owner(one)?.seat;
          const [isOwn, isTeam] = [owner === seat || !isTruth, owner % 2 === seat % 2 || !isTruth];
          if (!isOwn && (body.x - eye.x) ** 2 + (body.y - eye.y) ** 2 > 100) return [];
          return JSON.stringify([
            one,
            body,
            from.find(one, Sign),
            isOwn ? from.find(one, Diary) : null,
            isTeam ? from.find(one, Plan) : null,
          ]);
        });
      const views = new Map();
      const step = (isEditing) => {
        const things = [...world.query(Body)].map(([one]) => one);
        const [thing, text] = [random.pick(things), `text ${random.int(0, 400)}`];
        const isPlayer = world.players.some(({ entity }) => entity === thing);
        const place = () => Body({ x: random.between(-15, 25), y: random.between(-9, 9) });
        const edits = [
          () =>
            world.spawn(
              place(),
              Drift(),
              ...(random.chance(0.5) ? [ownedBy(random.pick(world.players))] : []),
            ),
          () => world.add(thing, place()),
          () => world.add(thing, random.pick([Sign, Diary, Plan])({ text })),
          () => world.remove(thing, random.pick([Sign, Diary, Plan])),
          () =>
            isPlayer ||
            (random.chance(0.5)
              ? world.despawn(thing)
              : world.setOwner(thing, world.player(random.int(0, 3)))),
        ];
        if (isEditing) random.pick(edits)();
        if (isEditing) for (const [, drift] of world.query(Drift)) drift.at += 0.3;
        match.run();
        views.set(
          world.tick,
          world.players.map(({ seat }) => describeAll(world, seat, true)),
        );
      };
      const isRight = ({ guest, seats: [seat] }) => {
        const known = guest.match?.started && guest.match.world;
        const truth = known && views.get(known.tick)?.[seat];
        return !truth || JSON.stringify(describeAll(known, seat, false)) === JSON.stringify(truth);
      };
      for (let tick = 0; tick < 400; tick++) {
        if (tick === 200) match.join();
        for (const client of match.clients)
          if (client.room) client.setLink({ rttMs, loss, jitterMs: 20, reordering: loss });
        step(true);
        if (!bytesPerSecond) expect(match.clients.map(isRight)).not.toContain(false);
      }
      for (let tick = 0; tick < 300; tick++) step(false);
      expect(
        match.clients.map((client) => [isRight(client), client.world.tick > 600, client.stats.desyncs]),
      ).toEqual(Array(3).fill([true, true, 0]));
    }),
    { numRuns: process.env.SOAK ? 300 : 8, endOnFailure: true },
  );
}, 900_000);
