import { expect, test } from "vitest";
import { zonedGame } from "../../../test/crossings.fixture.ts";
import { bodyOf, Runner } from "../../../test/field.fixture.ts";
import { SENT_BACK } from "../../protocol/sent-back.ts";
import { LEASE_MS } from "./hub.ts";
import { pass, testNodes } from "./nodes.fixture.ts";

/** Runs round the point where the four zones meet. */
function circle(client) {
  const { x, y } = bodyOf(client.world, client.seats[0]) ?? { x: 1, y: 0 };
  const radius = Math.hypot(x, y);
  const clamp = (value) => Math.max(-1, Math.min(1, value / radius));
  const pull = (5 - radius) / 2;
  client.hold({ move: { x: clamp(x * pull - y), y: clamp(x + y * pull) } });
}
const goTo = (goal) => (client) => {
  const { x, y } = bodyOf(client.world, client.seats[0]) ?? goal;
  const towards = (gap) => (Math.abs(gap) < 0.5 ? 0 : Math.sign(gap));
  client.hold({ move: { x: towards(goal.x - x), y: towards(goal.y - y) } });
};
const zoneOf = ({ client }) => client.world.zone;

test.for(process.env.SOAK ? [1, 2, 3, 4] : [1])(
  "however letters are lost or late, a crossing never doubles, loses or sets back a player: seed %i",
  { timeout: 600_000 },
  async (seed) => {
    const runs = new Map();
    let misrun = 0;
    const count = (world) => {
      for (const [runner, { steps }] of world.isPrediction ? [] : world.query(Runner)) {
        const { name } = world.owner(runner);
        runs.set(name, (runs.get(name) ?? 0) + 1);
        if (runs.get(name) !== steps) misrun++;
      }
    };
    const { nodes, enter } = await testNodes(zonedGame({ more: [count] }), { count: 4, zoneNodes: 4, seed });
    const players = [];
    for (const names of [["Ana"], ["Ben"], ["Cy", "Cy's friend"]])
      players.push(await enter("RING", names, circle));
    await pass(500);
    for (const { faults } of nodes) Object.assign(faults, { loss: 0.1, lagMs: 40 });
    await pass(process.env.SOAK ? 60_000 : 8000);
    const before = new Map(runs);
    await pass(6000);
    expect([...runs].filter(([name, ticks]) => ticks === before.get(name))).toEqual([]);
    expect(players.map(({ client }) => [client.endReason, client.stats.desyncs])).toEqual(
      Array(3).fill([undefined, 0]),
    );
    expect([misrun, runs.size]).toEqual([0, 4]);
    expect(players.reduce((sum, { moves }) => sum + moves, 0)).toBeGreaterThan(5);
  },
);

test("a full zone at another node takes nobody, and neither does a computer player cross", async () => {
  const bot = () => () => ({ move: { x: 0, y: 1 } });
  const { nodes, enter } = await testNodes(zonedGame({ plan: { capacity: 2 }, bot }), {
    count: 2,
    zoneNodes: 2,
  });
  const goals = [0, 1, 2].map(() => ({ x: -5, y: 5 }));
  const players = [];
  for (const [index, goal] of goals.entries()) {
    players.push(await enter("FULL", ["Ana"], goTo(goal), { bots: index === 2 ? 1 : 0 }));
    await pass(3000);
  }
  expect(players.map(zoneOf)).toEqual(["nw", "nw", "sw"]);
  goals[0].y = -5;
  goals[0].x = 5;
  await pass(4000);
  expect(players.map(zoneOf)).toEqual(["se", "nw", "nw"]);
  const seatsAt = ({ rooms }) => rooms.get("field/FULL").host.seating.taken.map(({ seat }) => seat);
  expect(nodes.map(seatsAt).sort()).toEqual([
    [0, 3],
    [1, 2],
  ]);
});

test("a dead node's zones open again on another, at the match's tick, and all close if the first node dies", async () => {
  const { nodes, enter } = await testNodes(zonedGame(), { count: 3, zoneNodes: 2 });
  const goal = { x: -5, y: -5 };
  const ana = await enter("DEAD", ["Ana"], goTo(goal));
  const first = ana.node;
  await pass(1000);
  const [second, spare] = [true, false].map((isUsed) =>
    nodes.find((node) => node !== first && node.rooms.count > 0 === isUsed),
  );
  second.faults.isCutOff = true;
  await pass(2000);
  goal.y = 5;
  await pass(3000);
  expect([zoneOf(ana), bodyOf(ana.client.world, 0).y > 4]).toEqual(["sw", true]);
  await pass(LEASE_MS + 2000);
  expect([zoneOf(ana), ana.node === spare]).toEqual(["nw", true]);
  const [tick, ownTick] = [first, spare].map(({ rooms }) => rooms.get("field/DEAD").host.match.clockTick);
  expect(Math.abs(tick - ownTick)).toBeLessThan(3);

  first.faults.isCutOff = true;
  await pass(LEASE_MS + 2000);
  expect([ana.client.endReason, spare.rooms.count]).toEqual([SENT_BACK.lost, 0]);
});
