import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import tag from "../../examples/tag/rules.ts";
import { forgedJson, record } from "../../src/sync/replay/recording.fixture.ts";
import { Replay } from "../../src/sync/replay/replay.ts";
import { launchBrowser, openPage } from "./browser.fixture.ts";
import { eventually, serve, trifulca } from "./product.fixture.ts";

let server;
let folder;
let file;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "replays-"));
  server = await serve(["--game", "examples/tag", "--data", folder]);
  const { version } = await (await fetch(`${server.url}/api/games/tag`)).json();
  file = record(tag, { version, ticks: 1e5 });
});

afterAll(async () => {
  await server.stop();
  await rm(folder, { recursive: true });
});

async function verify(bytes, flags = ["--game", "examples/tag"]) {
  const path = join(folder, "a match.replay");
  await writeFile(path, bytes);
  const { code, stdout, stderr } = await trifulca(["replay", "verify", path, "--json", ...flags]);
  const report = JSON.parse(stdout);
  expect([code, stderr]).toEqual(report.ok ? [0, ""] : [1, `${report.message}\n`]);
  return report;
}

test("the command verifies a replay, and says why another does not", async () => {
  const { ticks } = new Replay(file).ending;
  expect(await verify(file)).toMatchObject({ ok: true, status: "verified", game: "tag", ticks });
  expect(await verify(file.subarray(0, file.length / 2))).toMatchObject({
    status: "truncated",
    message: expect.stringMatching(/truncated.*verifies as far as it goes: \d+97 ticks/),
  });
  expect(await verify(forgedJson(file, "H", (header) => header.seed[0]++))).toMatchObject({
    mismatch: { tick: 1, field: "$seed.low", expected: 1, actual: 2 },
    message: expect.stringContaining("first differs at tick 1 (0:00)"),
  });
  expect(await verify(forgedJson(file, "H", (header) => (header.version = "older")))).toMatchObject({
    status: "other-version",
    message: expect.stringMatching(/version older of tag's rules.*can still be watched/),
  });
  expect((await verify(file, [])).message).toContain("Give its folder with --game.");
  expect((await verify("PK", [])).status).toBe("not-a-replay");
  expect(await trifulca(["replay", "verify", folder])).toEqual({
    code: 1,
    stdout: "",
    stderr: `Cannot read ${folder}: it is a folder.\n`,
  });
});

test("a match that was played with mounted content verifies with that content, and not without", async () => {
  const mount = join(folder, "mod");
  await mkdir(mount, { recursive: true });
  await writeFile(join(mount, "extra.json"), "{}");
  const flags = ["--game", "examples/tag", "--content", `tag=${mount}`];
  const modded = await serve([...flags, "--data", join(folder, "data")]);
  onTestFinished(() => modded.stop());
  const { version } = await (await fetch(`${modded.url}/api/games/tag`)).json();
  const played = record(tag, { version, ticks: 300 });
  expect((await verify(played, flags)).status).toBe("verified");
  expect((await verify(played)).status).toBe("other-version");
});

test("a maker's game shows a replay with pause, speed, seek and download, and opens a file", async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const scripts = [];
  const page = await openPage(browser, `${server.url}/play/tag`, async (page) => {
    page.on("request", (request) => request.resourceType() === "script" && scripts.push(request.url()));
    await page.route("**/api/matches/known/replay", (route) => route.fulfill({ body: file }));
  });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const slider = page.getByRole("slider", { name: "Time" });
  const tick = async () => Number(await slider.inputValue());
  await button("Open a replay").waitFor();
  expect(scripts.filter((url) => url.includes("screening"))).toEqual([]);

  await page.goto(`${server.url}/play/tag?replay=known`);
  await eventually(tick).toBeGreaterThan(10);
  expect(scripts.filter((url) => url.includes("screening"))).toHaveLength(1);
  const [view, bar] = await Promise.all(
    [".tf-view", ".tf-bar"].map((name) => page.locator(name).boundingBox()),
  );
  expect(view.height).toBe(bar.y);
  await button("Pause").click();
  for (const key of ["Home", "ArrowRight", "ArrowRight", ".", "ArrowUp"]) await page.keyboard.press(key);
  await eventually(tick).toBe(603);
  expect(await slider.getAttribute("aria-valuetext")).toMatch(/^10 seconds of /);
  await eventually(() => page.getByRole("combobox", { name: "Speed" }).inputValue()).toBe("2×");

  await slider.fill(String(new Replay(file).lastTick - 30));
  await page.keyboard.press("Space");
  const winner = new Replay(file).ending.players[0].name;
  await page.getByRole("heading", { name: new RegExp(`${winner} wins`) }).waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), button("Download").click()]);
  expect(download.suggestedFilename()).toBe("tag-2027-01-15-0800.replay");
  expect(await readFile(await download.path())).toEqual(file);

  await page.goto(`${server.url}/play/tag?replay=0000000000000000`);
  await page.getByRole("heading", { name: "Unable to show the replay" }).waitFor();
  await button("Title screen").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Open a replay").click()]);
  await chooser.setFiles({ name: "half.replay", mimeType: "", buffer: file.subarray(0, file.length / 2) });
  await page.getByRole("status").getByText("The replay is truncated").waitFor();
  await eventually(tick).toBeGreaterThan(10);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["Dear diary"], "notes.txt"));
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  });
  expect(await page.getByRole("alert").textContent()).toBe("This file is not a replay.");
});
