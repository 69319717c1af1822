import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROOT, serve, trifulca } from "./product.fixture.ts";

let server;
beforeAll(async () => {
  server = await serve(["--game", "test/games/faulty"]);
});
afterAll(() => server.stop());

test("synctest finds no mismatch in Brawl, by name or by path", async () => {
  const ticks = process.env.SOAK ? 20_000 : 400;
  const byName = await trifulca(["synctest", "brawl", "--ticks", ticks, "--seed", 7, "--json"]);
  expect(byName).toMatchObject({ code: 0, stderr: "" });
  expect(JSON.parse(byName.stdout)).toMatchObject({
    ticks,
    mismatches: 0,
    hash: expect.stringMatching(/^[\da-f]{8}$/),
  });
  expect(await trifulca(["synctest", "games/brawl", "--ticks", ticks, "--seed", 7, "--json"])).toEqual(
    byName,
  );
});

test("synctest names the first tick, entity and field that differ", async () => {
  const { code, stdout, stderr } = await trifulca(["synctest", "test/games/leaky", "--ticks", 10, "--json"]);
  expect([code, JSON.parse(stdout).mismatches]).toEqual([1, 4]);
  expect(stderr).toMatch(/^Tick 7 of match 1 .* entity 0 \(clock, \$seed\), clock\.calls was 1 and then 2\./);
});

test("synctest takes a game's options, and refuses a bad one in a sentence", async () => {
  const run = (option) =>
    trifulca(["synctest", "examples/tag", "--ticks", 1300, "--option", option, "--json"]);
  expect(JSON.parse((await run("seconds=10")).stdout).matches).toBe(3);
  expect(await run("secnds=10")).toEqual({
    code: 1,
    stdout: "",
    stderr: 'There is no option "secnds"; did you mean "seconds"?\n',
  });
});

test("bots play a game from a folder", async () => {
  const { stdout } = await trifulca([
    "bots",
    "--url",
    server.url,
    "--game",
    "test/games/faulty",
    "--seconds",
    1,
    "--json",
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ connected: 1, dropped: 0 });
});

test("games type-check against the built package, whose declarations leave out its internals", () => {
  const tsc = ["node_modules/typescript/bin/tsc", "--project", "test/live/tsconfig.built.json"];
  const { status, stdout } = spawnSync(process.execPath, tsc, { cwd: ROOT, encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});

test("a port in use gets a plain message", async () => {
  expect(await trifulca(["serve", "--port", server.port])).toEqual({
    code: 1,
    stdout: "",
    stderr: `Port ${server.port} is already in use. Stop what is using it, or choose another with --port.\n`,
  });
});

test("a server out of reach gets a plain message", async () => {
  const gone = createServer().listen(0, "127.0.0.1");
  await once(gone, "listening");
  const { port } = gone.address();
  await once(gone.close(), "close");
  expect(await trifulca(["bots", "--url", `http://localhost:${port}`, "--game", "quarks", "--json"])).toEqual(
    {
      code: 1,
      stdout: "",
      stderr: `The server at localhost:${port} is out of reach. Check that it is running and that you are online.\n`,
    },
  );
});

test.each([
  [["synctest", "brwl"], 'There is no game or folder "brwl"; did you mean "brawl"?'],
  [["synctest", "./docs"], "is not a game's folder: it has no rules/index.ts or rules.ts."],
  [["synctest", "brawl", "--ticks", "many"], "It must be a whole number from 1 to"],
  [["bots", "--game", "brawl", "--players", 9], "Brawl takes 2 to 8 players, not 9."],
])("%j is refused in one line", async (args, message) => {
  const { code, stdout, stderr } = await trifulca(args);
  expect([code, stdout, stderr.trim().split("\n").length]).toEqual([1, "", 1]);
  expect(stderr).toContain(message);
});
