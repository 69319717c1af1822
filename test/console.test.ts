import {
  bool,
  component,
  consoleCommand,
  defineGame,
  fixed,
  int,
  lockstep,
  oneOf,
  snapshots,
  string,
  variables,
} from "trifulca";
import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { Entries } from "../src/client/console/entries.ts";
import { declaredEntries, inspectorEntries } from "../src/client/console/game-entries.ts";
import { Interpreter } from "../src/client/console/interpreter.ts";
import { operatorCheck } from "../src/server/operator-token.ts";

const Tuning = variables("tuning", {
  speed: { field: fixed(0, 4, 1 / 16), initial: 0.5, help: "a tick" },
  weather: { field: oneOf(["calm", "stormy", "still"]), initial: "calm" },
});
const Walker = component("walker", { x: fixed(0, 1e5, 1 / 16), label: string(16), dizzy: bool() });
const Rename = consoleCommand(
  "rename",
  { label: string(16), x: int(0, 99) },
  { help: "yourself", run: (world, values, player) => world.add(player.entity, Walker(values)) },
);

const gameWith = (more = {}) =>
  defineGame({
    name: "walk",
    players: { min: 1, max: 2 },
    input: {},
    components: [Walker],
    variables: Tuning,
    consoleCommands: [Rename],
    onJoin: (world, { entity }) => world.add(entity, Walker()),
    systems: [
      (world) => {
        for (const [, walker] of world.query(Walker)) walker.x += world.get(world.root, Tuning).speed;
      },
    ],
    ...more,
  });
const tuningIn = (world) => world.get(world.root, Tuning).toJSON();
const walkerIn = (world, seat = 0) => world.get(world.player(seat).entity, Walker);

function say(match, line, client = match.clients[0]) {
  const answer = client.console(line);
  match.runUntil(() => answer.settled);
  match.run(10);
  return answer.refusal;
}

test.for([snapshots(), snapshots({ predict: "own" }), lockstep()])(
  "a variable changes on the host and in every client, and holds for the next match",
  (sync) => {
    const result = (world) => (world.tick >= 100 ? { places: [[0]] } : undefined);
    const match = testMatch(gameWith({ sync, result }), { players: 2, link: { rttMs: 60 } });
    expect([say(match, "speed 1.26"), say(match, "weather stormy")]).toEqual([undefined, undefined]);
    const changed = { speed: 1.25, weather: "stormy" };
    expect([match.world, match.clients[1].world].map(tuningIn)).toEqual([changed, changed]);
    match.runUntil(() => match.clients.every(({ room }) => room.phase === "finished"));
    expect(say(match, "speed 2")).toBe("No match is being played.");
    for (const client of match.clients) client.rematch();
    match.runUntil(() => !match.result);
    expect([tuningIn(match.world), walkerIn(match.world).x, match.clients[1].stats.desyncs]).toEqual([
      changed,
      1.25,
      0,
    ]);
  },
);

test("a command gets its arguments and who typed it, and any field can be edited", () => {
  const match = testMatch(gameWith(), { players: 2 });
  say(match, "speed 0");
  say(match, 'rename "two words" 7', match.clients[1]);
  say(match, "edit 2 walker.dizzy on");
  expect(walkerIn(match.world, 1).toJSON()).toEqual({ x: 7, label: "two words", dizzy: true });
});

test.for([
  ["sped 1", 'did you mean "speed"?'],
  ["speed 9", "speed must be a number from 0 to 4, not 9"],
  ["speed fast", 'not "fast"'],
  ["speed 1 2", "speed takes one value"],
  ["weather stromy", "stormy"],
  ["rename a 1 2", "rename takes label, x"],
  ["rename a 1.5", "rename: x must be a whole number"],
  ["edit 9 walker.x 1", "no entity in slot 9"],
  ["edit 1 walkr.x 1", 'did you mean "walker"?'],
  ["edit 1 walker.y 1", 'walker has no field "y"'],
  ["edit 1", "edit takes"],
  ["constructor 1", "there is no command"],
])("%s is refused with the reason", ([line, reason]) => {
  const match = testMatch(gameWith());
  expect(say(match, line)).toContain(reason);
  expect(tuningIn(match.world)).toEqual({ speed: 0.5, weather: "calm" });
});

test("on a server only the operator's token works, and guessing at it puts a player out", () => {
  const token = "a-long-enough-secret";
  const match = testMatch(gameWith());
  const [{ guest }] = match.clients;
  const refusals = [];
  match.host.console.allows = operatorCheck(token);
  guest.onConsole = ({ refusal }) => refusals.push(refusal);
  for (const [index, given] of [token, undefined, "guess"].entries())
    guest.console(`speed ${index + 1}`, given);
  match.run(10);
  expect(refusals).toEqual([
    undefined,
    expect.stringContaining("works only offline"),
    expect.stringContaining("not this server's"),
  ]);
  expect(tuningIn(match.world).speed).toBe(1);
  for (let guess = 0; guess < 30; guess++) guest.console("speed 4", `guess ${guess}`);
  match.run(10);
  expect(match.clients[0].endReason).toContain("without the operator's token");
  expect(operatorCheck(undefined)(undefined)).toBe(false);
  expect(() => operatorCheck("short")).toThrow("at least 16");
});

function consoleOf(match) {
  const [{ guest }] = match.clients;
  const desk = {
    game: match.host.match.simulation.game,
    guest,
    send: (line) => guest.console(line),
    watch: (report) => Object.assign(desk, { report }),
  };
  const view = new Entries();
  const interpreter = new Interpreter(() => [
    ...inspectorEntries(desk),
    ...declaredEntries(desk),
    ...view.all.values(),
  ]);
  return { desk, view, interpreter };
}

test("the console completes names, values, slots and fields", () => {
  const { interpreter } = consoleOf(testMatch(gameWith()));
  const lines = ["we", "e", "weather s", "weather sto", "edit ", "edit 1 walker.d", "nothing x"];
  expect(lines.map((line) => interpreter.complete(line))).toEqual([
    { line: "weather ", choices: ["weather"] },
    { line: "e", choices: ["edit", "entities"] },
    { line: "weather st", choices: ["still", "stormy"] },
    { line: "weather stormy ", choices: ["stormy"] },
    { line: "edit ", choices: ["0", "1"] },
    { line: "edit 1 walker.dizzy ", choices: ["walker.dizzy"] },
    { line: "nothing x", choices: [] },
  ]);
});

test("a view's variables and commands run in the page", () => {
  const { interpreter, view } = consoleOf(testMatch(gameWith()));
  const zoom = view.variable("zoom", { field: int(1, 4), initial: 2, help: "of the camera" });
  view.command("double", { n: int(0, 9) }, { help: "a number", run: ({ n }) => 2 * n });
  expect(["zoom", "zoom 3", "double 4", "speed"].map((line) => interpreter.run(line))).toEqual([
    "zoom = 2",
    undefined,
    "8",
    "speed = 0.5",
  ]);
  expect(() => interpreter.run("zoom 5")).toThrow("from 1 to 4");
  expect(zoom.value).toBe(3);
  expect(interpreter.list()).toMatch(/zoom = 3 +of the camera/);
});

test("the inspector follows an entity, and the bytes are put down to the field that changes", () => {
  const match = testMatch(gameWith());
  const { interpreter, desk } = consoleOf(match);
  expect(interpreter.run("entities walker")).toMatch(/^ +1 {2}walker .*\(Player 1\)\n1 in all$/);
  interpreter.run("inspect 1");
  match.run(30);
  expect(desk.report()).toContain(`walker\n  x ${walkerIn(match.clients[0].world).x}\n  label ""`);

  interpreter.run("bytes");
  for (let tick = 0; tick < 120; tick++) {
    walkerIn(match.world).dizzy = tick % 12 < 6;
    walkerIn(match.world).x = (tick * tick) % 1000;
    match.run();
  }
  const { shares, bits, snapshots } = match.clients[0].guest.match.receiver.meter;
  expect([snapshots, shares.has("walker.label")]).toEqual([40, false]);
  expect(shares.get("walker.x")).toBeGreaterThan(0.7 * shares.get("walker"));
  expect(shares.get("walker")).toBeLessThan(bits);
  expect(desk.report()).toMatch(/in all\n.* walker\n.* {4}\.x\n/);
});
