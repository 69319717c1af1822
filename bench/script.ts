/** The cost of calling Lua, and of rolling a scripted match back. Run with `npm run bench -- script`. */
import { cpus } from "node:os";
import { component, defineGame, fixed, type World } from "../src/index.ts";
import { loadScripts, type ScriptBinding, scriptComponents, scriptRecords } from "../src/script/index.ts";
import { Simulation } from "../src/sim/simulation.ts";
import { State } from "../src/sim/state.ts";

const ROUNDS = 9;
const REPEATS = 100;
const FIGHTERS = 8;
const ROLLBACK_TICKS = 12;

const repeated = (statement: string): string =>
  `function(self) for i = 1, ${REPEATS} do ${statement} end end`;
const SOURCE = `
local script = {
  vars = { charge = int(0, 120), armed = bool(), aim = fixed(-1, 1, 1 / 64) },
  empty = function(self) end,
  property = ${repeated("local x = self.x")},
  read = ${repeated("local charge = self.charge")},
  write = ${repeated("self.charge = i")},
  method = ${repeated("self:move_to(i / 8, 0)")},
  runaway = function(self) while true do end end,
}
function script.tick(self)
  self.charge = (self.charge + 1) % 100
  self.armed = self.charge > 50
  if self.kind == "fighter" and self.armed then self.aim = math.sin(world.tick / 20) end
  self:move_to(math.clamp(self.x + self.aim / 8, -9, 9), self.y)
end
return script`;

const Body = component("body", { x: fixed(-64, 64, 1 / 256), y: fixed(-64, 64, 1 / 256) });
const binding: ScriptBinding<World> = {
  kind: () => "fighter",
  position: (world, entity) => world.find(entity, Body),
  moveTo(world, entity, x, y) {
    const body = world.get(entity, Body);
    body.x = x;
    body.y = y;
  },
};
const scripts = await loadScripts({ text: async () => SOURCE }, ["fighter.lua"], binding);
const game = defineGame({
  name: "bench",
  players: { min: 1, max: FIGHTERS },
  input: {},
  components: [Body, ...scriptComponents],
  records: [...scriptRecords],
  systems: [
    (world) => {
      for (const [entity] of world.query(Body)) scripts.call(world, entity, "tick");
    },
  ],
});

const simulation = new Simulation({ game, content: undefined });
const { world, state } = simulation;
simulation.start([1, 0]);
const fighters = Array.from({ length: FIGHTERS }, () => world.spawn(Body()));
for (const fighter of fighters) scripts.attach(world, fighter, "fighter.lua");
for (let tick = 0; tick < 60; tick++) simulation.step([]);
const saved = State.empty(game.schema);
saved.copyFrom(state);

/** The median processor time of one run, in microseconds. */
function measure(runs: number, run: () => unknown): number {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const before = process.cpuUsage();
    for (let count = 0; count < runs; count++) run();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / runs;
  });
  return rounds.sort((a, b) => a - b)[ROUNDS >> 1] ?? 0;
}

const call = (hook: string) => (): unknown => scripts.call(world, fighters[0] ?? 0, hook);
const results = {
  "a hook that the script lacks": measure(200_000, call("absent")),
  "an empty hook": measure(100_000, call("empty")),
  "reading a property": measure(2000, call("property")) / REPEATS,
  "reading a variable": measure(2000, call("read")) / REPEATS,
  "assigning a variable": measure(2000, call("write")) / REPEATS,
  "calling a method": measure(2000, call("method")) / REPEATS,
  [`a ${ROLLBACK_TICKS}-tick rollback of ${FIGHTERS} entities`]: measure(200, () => {
    state.copyFrom(saved);
    for (let tick = 0; tick < ROLLBACK_TICKS; tick++) simulation.step([]);
  }),
};
if (scripts.faults(world).length > 0) throw new Error(JSON.stringify(scripts.faults(world)));
results["stopping an endless loop"] = measure(50, () => {
  state.copyFrom(saved);
  call("runaway")();
});

console.log(`Node ${process.version}, ${cpus()[0]?.model}`);
for (const [name, micros] of Object.entries(results))
  console.log(`${name.padEnd(36)}${micros.toFixed(2).padStart(8)} µs`);
