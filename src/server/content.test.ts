import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tagGame } from "../../test/tag.fixture.ts";
import { listedAssets } from "../assets/assets.ts";
import { tempFolder, testServer, visitor } from "./accounts/visitor.fixture.ts";
import { hostGame } from "./hosted-game.ts";

const mount = (files) =>
  listedAssets(Object.keys(files), async (path) => new TextEncoder().encode(files[path]));

test("mounts lie over the content in order, for the rules and for clients, who must name the new version", async () => {
  const contentFolder = await tempFolder();
  for (const name of ["a", "b", "c"]) await writeFile(join(contentFolder, name), "own");
  let read: unknown;
  const load = async (assets) => {
    read = await Promise.all(assets.paths.map(assets.text));
  };
  const mounts = [mount({ b: "first", c: "first" }), mount({ c: "second", "d/e": "second" })];
  const server = await testServer({
    games: [{ rules: tagGame({ load }), contentFolder, mounts, version: "7" }],
  });
  const client = visitor(server);
  const { content, version, builtVersion } = await client.get("/api/games/tag");
  const fetched = content.map(async (path) =>
    (await fetch(`${server.url}/games/tag/content/${path}`)).text(),
  );
  expect([read, await Promise.all(fetched)]).toEqual(Array(2).fill(["own", "first", "second", "second"]));
  const joinAs = (version) =>
    client.call("POST", "/api/join", { game: "tag", version, room: "A", names: ["Ana"] });
  expect([builtVersion, (await joinAs("7")).status, (await joinAs(version)).status]).toEqual(["7", 409, 200]);
});

test("the version follows the build and each mounted name and byte", async () => {
  const mountedVersion = async (version, mounts) =>
    (await hostGame({ rules: tagGame(), version, mounts })).info.version;
  const versions = await Promise.all([
    mountedVersion("7"),
    mountedVersion("7", [mount({ a: "x" })]),
    mountedVersion("8", [mount({ a: "x" })]),
    mountedVersion("7", [mount({ b: "x" })]),
    mountedVersion("7", [mount({ a: "y" })]),
  ]);
  expect([versions[0], new Set(versions).size]).toEqual(["7", 5]);
  expect(await mountedVersion("7", [mount({ a: "x" })])).toBe(versions[1]);
});
