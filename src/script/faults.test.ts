import { expect, test } from "vitest";
import { syncTest, testMatch } from "../testing/index.ts";
import { binding, loadWith, open, shipped, Thing } from "./turrets.fixture.ts";

const runner = `local script = { vars = { ticks = int(0, 9999) } }
function script.tick(self)
  self.ticks = self.ticks + 1
  while self.x < -8 do end
end
return script`;
const files = { ...shipped, "runner.lua": runner };
const FAULT = { file: "runner.lua", line: 4, message: expect.stringContaining("20000 instructions") };

test("the host reports a fault once and switches that script off, in that world alone", async () => {
  const loaded = await loadWith(files);
  const [broken, healthy] = [open(loaded), open(loaded)];
  const { scripts } = broken;
  broken.match.hold(0, { move: { x: -1, y: 0 } });
  broken.match.runUntil(() => broken.faults().length > 0, 60);
  expect(scripts.isOn(broken.world, broken.runners[0])).toBe(true);
  const ticks = ({ world, runners }) => runners.map((entity) => scripts.variable(world, entity, "ticks"));
  const stopped = ticks(broken);
  for (const { match } of [broken, healthy]) match.run(50);

  expect(scripts.faults(broken.world)).toEqual([FAULT]);
  expect(broken.match.warnings).toEqual(broken.faults());
  expect([...broken.runners, broken.turret].map((entity) => scripts.isOn(broken.world, entity))).toEqual([
    false,
    false,
    true,
  ]);
  expect(ticks(broken)).toEqual(stopped);
  expect(broken.world.children(broken.turret)).toHaveLength(1);
  expect([ticks(healthy), healthy.faults()]).toEqual([[51, 51], []]);
});

test("under latency everyone learns of a fault, and the match goes on to its end", async () => {
  const loaded = await loadWith(files);
  const { scripts } = loaded.content;
  const match = testMatch(loaded, { players: 2, link: { rttMs: 150, jitterMs: 20, loss: 0.05 } });
  match.clients[0].hold({ move: { x: -1, y: 0 } });
  match.run(90);
  const late = match.join({ seats: 0 });
  match.run(60);
  const ticks = (world) => scripts.variable(world, world.player(0).entity, "ticks");
  for (const view of [...match.clients.map(({ world }) => world), late.frame()]) {
    expect(scripts.faults(view)).toEqual([FAULT]);
    expect([scripts.isOn(view, view.player(1).entity), ticks(view)]).toEqual([false, ticks(match.world)]);
  }
  match.runUntil(() => match.result, 3600);
  expect(match.clients.map(({ stats }) => stats.desyncs)).toEqual([0, 0, 0]);
});

test("a fault that only a client has leaves the script on", async () => {
  let faulted = 0;
  const check = (world) => {
    if (world.tick !== 40 || world === match.world) return;
    faulted++;
    throw new Error("only here");
  };
  const turret = "return { tick = function(self) self:check() self:move(1 / 16, 0) end }";
  const loaded = await loadWith({ "turret.lua": turret }, { ...binding, methods: { check } });
  const match = testMatch(loaded, { players: 2, link: { rttMs: 100 } });
  match.runUntil(() => match.world.tick === 100);
  expect(faulted).toBeGreaterThan(0);
  for (const { world } of [match, ...match.clients]) {
    const [, { x }] = [...world.query(Thing)].find(([, { kind }]) => kind === "turret");
    expect([loaded.content.scripts.faults(world), x]).toEqual([[], world.tick / 16]);
  }
});

test("faults roll back like the rest of the world", async () => {
  const bolt = shipped["bolt.lua"].replace(
    "hit.other:damage(20)",
    "hit.other:damage(20) assert(world.tick < 200)",
  );
  const loaded = await loadWith({ ...files, "bolt.lua": bolt });
  let seen = 0;
  const systems = [
    ...loaded.game.systems,
    (world) => {
      seen = Math.max(seen, loaded.content.scripts.faults(world).length);
    },
  ];
  expect(syncTest({ ...loaded, game: { ...loaded.game, systems } }, { ticks: 900 }).mismatches).toBe(0);
  expect(seen).toBe(2);
});
