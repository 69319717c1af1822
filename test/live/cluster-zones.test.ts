// One room's zones on three nodes, with real sockets and a real Redis.
import { afterAll, beforeAll, expect, test } from "vitest";
import { SENT_BACK } from "../../src/protocol/sent-back.ts";
import { zonedGame } from "../crossings.fixture.ts";
import { Body, bodyOf, Diary, Runner, runnerOf } from "../field.fixture.ts";
import { IDLE_KEYS, roomCounts, settled, startServices, three } from "./cluster.fixture.ts";
import { nodeClient } from "./node-client.fixture.ts";
import { until } from "./person.fixture.ts";
import { eventually } from "./product.fixture.ts";
import { describeWith } from "./services.fixture.ts";

const { SOAK } = process.env;
const NAMES = ["west", "middle", "east"];
const MIDDLE_OF = { west: -8, middle: 0, east: 8 };
const EDGES = [-100, -4, 4, 100];
const areas = NAMES.map((name, index) => ({
  name,
  left: EDGES[index],
  right: EDGES[index + 1],
  bottom: -99,
  top: 99,
}));

/** Every node is in this process, so the rules themselves can count how often each runner is run. */
const runs = new Map();
function count(world) {
  if (world.isPrediction) return;
  for (const [runner, { steps }, diary] of world.query(Runner, Diary)) {
    const { name } = world.owner(runner);
    diary.text ||= `Born in ${world.zone}`;
    runs.set(name, { count: (runs.get(name)?.count ?? 0) + 1, steps });
  }
}
const rules = zonedGame({
  plan: { areas, overlap: 6 },
  start: (seat) => ({ x: -8, y: seat }),
  more: [count],
  sync: { rewindMs: 200 },
});

describeWith(["Redis", "PostgreSQL"], "zones on three nodes", () => {
  const options = { games: [{ rules }], zoneNodes: 3 };
  let services;
  let nodes;
  beforeAll(async () => {
    services = await startServices();
    nodes = await three(() => services.addServer(options));
  });
  afterAll(() => services.close());

  async function walker(room, name, join = {}, settings = {}) {
    const wish = { x: -8, holds: {} };
    const input = (_, seat, world) => {
      const gap = wish.x - (bodyOf(world, seat)?.x ?? wish.x);
      return { move: { x: Math.abs(gap) < 0.3 ? 0 : Math.sign(gap), y: 0 }, ...wish.holds };
    };
    const client = await nodeClient(
      nodes[0].url,
      rules,
      { room, names: [name], ...join },
      { input, ...settings },
    );
    const world = () => (client.guest.match?.started ? client.guest.match.world : undefined);
    await until(() => world() && runnerOf(world(), client.guest.room.yours[0]));
    const [seat] = client.guest.room.yours;
    client.onMove = () => expect(client.guest.room).toMatchObject({ phase: "playing", yours: [seat] });
    const isAt = (x) => world() && Math.abs(bodyOf(world(), seat)?.x - x) < 0.5;
    return {
      client,
      seat,
      wish,
      world,
      own: (component) => world()?.get(runnerOf(world(), seat), component),
      /** Resolves once it stands in the middle of an area, and is run by the zone `runBy`. */
      async walkTo(area, runBy = area) {
        wish.x = MIDDLE_OF[area];
        await until(() => isAt(wish.x) && world().zone === runBy);
      },
    };
  }
  const expectAllClosed = async (...walkers) => {
    for (const { client } of walkers) client.leave();
    await eventually(() => roomCounts(nodes)).toEqual([0, 0, 0]);
    await eventually(services.keys).toEqual(IDLE_KEYS);
  };

  test("a player crosses from node to node with all that they own, and is never run twice or set back", {
    timeout: 3_600_000,
  }, async () => {
    const conditions = SOAK ? { rttMs: 60, jitterMs: 10 } : {};
    const names = SOAK ? ["Ana", "Ben", "Cy", "Dee", "Eli", "Flo"] : ["Ana", "Ben"];
    const walkers = await Promise.all(names.map((name) => walker("LAPS", name, {}, { conditions })));
    const laps = SOAK ? 25 : 1;
    await Promise.all(
      walkers.map(async (each) => {
        const hosts = { west: each.client.node.id };
        for (let lap = 0; lap < laps; lap++) {
          for (const zone of ["middle", "east", "middle", "west"]) {
            await each.walkTo(zone);
            hosts[zone] ??= each.client.node.id;
            expect([each.client.node.id, each.client.guest.room.yours]).toEqual([hosts[zone], [each.seat]]);
          }
        }
        expect(new Set(Object.values(hosts)).size).toBe(3);
        expect(each.own(Diary).text).toBe("Born in west");
        expect(each.client.guest.counts.desyncs).toBe(0);
      }),
    );
    for (const name of names) expect(runs.get(name).steps).toBe(runs.get(name).count);
    await expectAllClosed(...walkers);
  });

  test("players see and hit each other across nodes, a newcomer gets a seat of their own, and a page reloads", async () => {
    const gil = await walker("DUEL", "Gil");
    await gil.walkTo("middle");
    const hal = await walker("DUEL", "Hal");
    expect([gil.seat, hal.seat]).toEqual([0, 1]);
    const shown = (one, { seat }) => {
      const scene = one.client.guest.frame(performance.now());
      const [, body] = [...scene.query(Body)].find(([each]) => scene.owner(each)?.seat === seat) ?? [];
      return body && Math.round(body.x);
    };
    await eventually(() => shown(gil, hal)).toBe(-8);
    gil.wish.x = -3;
    await eventually(() => shown(hal, gil)).toBe(-3);
    hal.wish.holds = { aim: Math.atan2(-1, 5), fire: true };
    await eventually(() => gil.own(Runner).struck).toBe(1);

    const { token: resume, node: formerNode } = gil.client;
    const reloaded = await walker("DUEL", "Gil", { resume }, { formerNode });
    expect([reloaded.seat, reloaded.own(Runner).struck]).toEqual([0, 1]);
    await expectAllClosed(reloaded, hal);
  });

  test("while Redis is away a player's own node goes on running them, and they cross once it is back", async () => {
    const ivy = await walker("AWAY", "Ivy");
    await ivy.walkTo("middle");
    await services.redis.kill();
    await ivy.walkTo("east", "middle");
    await services.redis.start();
    await ivy.walkTo("east");
    await settled(nodes);
    expect(runs.get("Ivy").steps).toBe(runs.get("Ivy").count);
    await expectAllClosed(ivy);
  });

  test("the zones of a node that stops open again on the next, and all close with the first node", async () => {
    const [jo, kim] = [await walker("STOP", "Jo"), await walker("STOP", "Kim")];
    const stopHostOf = async ({ client }) => {
      const index = nodes.findIndex(({ url }) => `${url}/` === client.node.url);
      await nodes[index].close();
      await eventually(() => client.guest.session.ending?.reason).toBe(SENT_BACK.stopped);
      return async () => nodes.splice(index, 1, await services.addServer(options));
    };
    await kim.walkTo("middle");
    const restart = await stopHostOf(kim);
    await jo.walkTo("middle", "west");
    await restart();
    await jo.walkTo("middle");

    const lou = await walker("STOP", "Lou");
    await (await stopHostOf(lou))();
    await eventually(() => jo.client.guest.session.ending?.reason).toBe(SENT_BACK.stopped);
    await expectAllClosed();
  });
});
