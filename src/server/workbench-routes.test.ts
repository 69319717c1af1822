import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Fastify from "fastify";
import { expect, test } from "vitest";
import { tagGame } from "../../test/tag.fixture.ts";
import { heldAssets } from "../assets/assets.ts";
import { tempFolder, testServer } from "./accounts/visitor.fixture.ts";
import { hostGame } from "./hosted-game.ts";
import { fitMount, openMount } from "./mounts.ts";
import { addWorkbenchRoutes } from "./workbench-routes.ts";

const TOKEN = "a-token-of-some-length";
const OWN = { host: "localhost:4700", origin: "http://localhost:4700", authorization: `Bearer ${TOKEN}` };
const [OLD, NEW] = ['{ "é": 1 }', '{ "é": 2 } // new'];

/** A mount with a folder round its content, a file beside it, and a pack over it. Requests touch no socket. */
async function setUp(bytes = Buffer.from(OLD)) {
  const root = await tempFolder();
  const folder = join(root, "mount/wrapper/things");
  mkdirSync(folder, { recursive: true });
  for (const name of ["a.json", "b.lua", "packed.json", ".hidden.json", "../../../outside.json"])
    writeFileSync(join(folder, name), bytes);
  const pack = heldAssets(new Map([["things/packed.json", new Uint8Array(bytes)]]));
  const mounts = [fitMount(await openMount(join(root, "mount")), ["things/own"]), pack];
  const app = Fastify();
  addWorkbenchRoutes(app, new Map([["tag", await hostGame({ rules: tagGame(), mounts })]]), TOKEN);
  const read = async (path = "things/a.json", headers = {}) =>
    (await app.inject({ url: `/api/workbench/tag/${path}`, headers })).json();
  const { hash } = await read();
  const save = async ({
    path = "things/a.json",
    text = NEW,
    baseHash = hash,
    remoteAddress,
    ...changed
  } = {}) => {
    const headers = JSON.parse(JSON.stringify({ ...OWN, ...changed }));
    const url = `/api/workbench/tag/${path}`;
    return (await app.inject({ method: "PUT", url, headers, remoteAddress, payload: { text, baseHash } }))
      .statusCode;
  };
  const onDisk = (name = "a.json") => readFileSync(join(folder, name), "utf8");
  return { root, folder, read, save, onDisk };
}

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("a file in %s is saved in that, and nothing is left beside it", async (_, encode) => {
  const { folder, read, save } = await setUp(encode(OLD));
  const names = readdirSync(folder);
  expect(await read()).toMatchObject({ text: OLD, writable: true });
  expect(await save()).toBe(200);
  expect([readFileSync(join(folder, "a.json")), readdirSync(folder)]).toEqual([encode(NEW), names]);
  expect(await save({ text: OLD, baseHash: (await read()).hash })).toBe(200);
});

test.each([
  ["from another machine", { remoteAddress: "192.168.1.7" }, 403],
  ["under another name for this machine", { host: "evil.test:4700", origin: "http://evil.test:4700" }, 403],
  [
    "under a name that only starts well",
    { host: "localhost.evil.test", origin: "http://localhost.evil.test" },
    403,
  ],
  ["from another site's page", { origin: "http://evil.test" }, 403],
  ["from a page on another port", { origin: "http://localhost:4701" }, 403],
  ["from a sandboxed page", { origin: "null" }, 403],
  ["with no origin", { origin: undefined }, 403],
  ["with no token", { authorization: undefined }, 403],
  ["with another token", { authorization: `Bearer ${TOKEN}x` }, 403],
  ["that climbs out", { path: "things%2F..%2F..%2F..%2Foutside.json" }, 404],
  ["of a new file", { path: "things/new.json" }, 404],
  ["of a hidden file", { path: "things/.hidden.json" }, 404],
  ["of a script", { path: "things/b.lua" }, 404],
  ["of a file that a pack covers", { path: "things/packed.json" }, 403],
  ["that is not JSON", { text: "{" }, 400],
  ["that is not text", { text: 7 }, 400],
  ["that is huge", { text: JSON.stringify("x".repeat(3 << 20)) }, 413],
])("a save %s is refused, and changes no file", async (_, request, status) => {
  const { folder, save, onDisk } = await setUp();
  expect(await save(request)).toBe(status);
  expect([...readdirSync(folder), "../../../outside.json"].map(onDisk)).toEqual(Array(5).fill(OLD));
});

test("a file that has changed on disk is not overwritten", async () => {
  const { folder, save, onDisk } = await setUp();
  writeFileSync(join(folder, "a.json"), "[3]");
  expect([await save(), onDisk()]).toEqual([409, "[3]"]);
});

test.each(["a.json", ""])("a link that has taken the place of things/%s is not followed", async (name) => {
  const { root, folder, read, save, onDisk } = await setUp();
  renameSync(join(folder, name), join(root, "moved"));
  symlinkSync(join(root, "moved"), join(folder, name));
  expect([await save(), (await read()).statusCode, onDisk()]).toEqual([403, 403, OLD]);
});

test("a packed file can be read, but not under another name for this machine", async () => {
  const { read } = await setUp();
  expect(await read("things/packed.json")).toMatchObject({ text: OLD, writable: false });
  expect((await read("things/a.json", { host: "evil.test" })).statusCode).toBe(403);
});

test("a server that is not under dev has none of the workbench's routes", async () => {
  const folder = await tempFolder();
  for (const name of ["index.html", "a.json"]) writeFileSync(join(folder, name), "{}");
  const game = { rules: tagGame(), mounts: [await openMount(folder)], workbench: async () => folder };
  const statuses = async (workbenchToken) => {
    const { url } = await testServer({ games: [game], site: true, siteFolder: folder, workbenchToken });
    const file = "/api/workbench/tag/a.json";
    const requests = [["/workbench/tag"], ["/games/tag/workbench/index.html"], [file], [file, "PUT"]];
    return Promise.all(requests.map(async ([path, method]) => (await fetch(url + path, { method })).status));
  };
  expect([await statuses(undefined), await statuses(TOKEN)]).toEqual([
    [404, 404, 404, 404],
    [200, 200, 200, 403],
  ]);
});
