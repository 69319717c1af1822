import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decode } from "fast-png";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
import { eventually, listening, ROOT, trifulca as run, serve, soakTest } from "./product.fixture.ts";

const scratch = mkdtempSync(join(tmpdir(), "trifulca-workshop-"));
let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** Saves as many editors do: to a new file, which then takes the old one's place. */
function edit(file, from, to) {
  const text = readFileSync(file, "utf8");
  expect(text).toContain(from);
  writeFileSync(`${file}.tmp`, text.replace(from, to));
  renameSync(`${file}.tmp`, file);
}

async function dev(...args) {
  const server = await listening(["dev", "--port", 0, ...args]);
  onTestFinished(async () => expect(await server.stop()).toBe(0));
  return server;
}

/** A component's values for every entity that has it, as the host last sent them. */
function sent(page, name) {
  return page.evaluate((name) => {
    const { world, receiver } = trifulca.guest.match;
    const index = world.schema.components.findIndex((each) => each.name === name);
    const [state, { layout }] = [receiver.newest, world.schema.components[index]];
    const slots = Array.from({ length: state.slotCount }, (_, slot) => slot).filter((slot) =>
      state.has(slot, index),
    );
    return slots.map((slot) => layout.read(state.table(index), slot * layout.lanes.length));
  }, name);
}

const inMatch = (page, number) =>
  page.waitForFunction(
    (number) => globalThis.trifulca?.guest.room?.match === number && trifulca.guest.match?.started,
    number,
    { polling: 50 },
  );

function copyOfEmber(name) {
  const folder = join(scratch, name);
  cpSync(join(ROOT, "games/brawl/content/fighters/ember"), join(folder, "fighters/newt"), {
    recursive: true,
  });
  return [folder, join(folder, "fighters/newt")];
}

test("a move's damage and a Lua special are edited during a match, and both take effect with no reload", async () => {
  const [mount, newt] = copyOfEmber("edited");
  const server = await dev("brawl", "--content", mount);
  const query =
    "name=Ana&quality=basic&bots=1&pick.fighter=newt&botpick.level=still&set.mode=training&set.crates=off&set.stage=skyruin";
  const fetched = [];
  const page = await openPage(browser, `${server.url}&${query}`, (page) =>
    page.on("request", (request) => fetched.push(request.url())),
  );
  const damage = async () => (await sent(page, "fighter"))[1].damage;
  const place = (slot, x) =>
    page.evaluate((line) => trifulca.guest.console(line), `edit ${slot} body.x ${x}`);
  const hostTick = () => page.evaluate(() => trifulca.guest.match.receiver.newest.tick);
  // It is a tap, since the host lets go of a held key when a page stalls, and then takes it for a second press.
  // A tap that a stall makes too late is dropped, so it is tried again once the host is well past it.
  const jab = async () => {
    const before = await damage();
    while ((await damage()) === before) {
      await Promise.all([place(1, 0), place(2, 0.8)]);
      const tappedTick = await page.evaluate(() => {
        for (const type of ["keydown", "keyup"])
          document.body.dispatchEvent(new KeyboardEvent(type, { code: "KeyX", bubbles: true }));
        return trifulca.guest.match.world.tick;
      });
      await eventually(hostTick).toBeGreaterThan(tappedTick + 45);
    }
    return (await damage()) - before;
  };
  await reachTick(page, 260);
  await page.evaluate(() => Object.assign(globalThis, { isSamePage: true }));
  expect(await jab()).toBe(2);

  fetched.length = 0;
  edit(join(newt, "fighter.json"), '"damage": 2, "angle": 70', '"damage": 11, /* was 2 */ "angle": 70');
  await inMatch(page, 2);
  expect(await damage()).toBeGreaterThan(0);
  expect(await jab()).toBe(11);

  edit(join(newt, "fighter.json"), '"weight"', '"wieght"');
  await page.getByText(/fighter\.json:5: the file has the unknown key "wieght"/).waitFor();
  edit(join(newt, "ember.lua"), "if ticks == 13 then", "if ticks == 13 then then");
  edit(join(newt, "fighter.json"), '"wieght"', '"weight"');
  await page
    .getByRole("alert")
    .getByText(/fighters\/newt\/ember\.lua:14.*last good version/s)
    .waitFor();
  edit(join(newt, "ember.lua"), "if ticks == 13 then then", "if ticks >= 13 and ticks < 16 then");
  await inMatch(page, 3);
  await place(2, -3);
  await page.keyboard.down("c");
  await eventually(async () => (await sent(page, "thing")).length).toBe(3);
  expect([
    await page.evaluate(() => globalThis.isSamePage),
    await page.getByText("last good version").count(),
  ]).toEqual([true, 0]);
  expect(fetched.filter((url) => /\/play\/|\/page\/assets\/page/.test(url))).toEqual([]);
});

soakTest(
  "an offline match goes on through saves to its art and its stage, which show with no reload",
  async () => {
    const [mount, newt] = copyOfEmber("dressed");
    const ruin = join(mount, "stages/skyruin");
    cpSync(join(ROOT, "games/brawl/content/stages/skyruin"), ruin, { recursive: true });
    const server = await dev(join(ROOT, "games/brawl"), "--content", mount);
    const query =
      "offline=1&quality=basic&bots=1&pick.fighter=newt&botpick.level=still&set.mode=training&set.stage=skyruin";
    const page = await openPage(browser, `${server.url}&${query}`, undefined, { draws: true });
    const magentaPixels = async () => {
      const { data, channels } = decode(await page.screenshot());
      return data.filter((red, at) => at % channels === 0 && Math.min(red, data[at + 2]) > data[at + 1] + 110)
        .length;
    };
    await reachTick(page, 130);
    await page.evaluate(() =>
      Object.assign(globalThis, { isSamePage: true }).trifulca.guest.console("edit 2 fighter.damage 77"),
    );
    await eventually(async () => (await sent(page, "fighter"))[1].damage).toBe(77);
    expect(await magentaPixels()).toBeLessThan(10);

    const materials = join(newt, "materials.json");
    const names = [...Object.keys(JSON.parse(readFileSync(materials, "utf8")).materials), "team"];
    const glowing = Object.fromEntries(
      names.map((name) => [name, { effect: "character", colour: "#ff00ff", rim: "#ff00ff", rimStrength: 4 }]),
    );
    writeFileSync(materials, JSON.stringify({ format: 1, materials: glowing }));
    await inMatch(page, 2);
    await eventually(magentaPixels).toBeGreaterThan(30);
    edit(materials, '"character"', '"charcater"');
    await page.getByText(/materials\.json: materials\.\w+\.effect must be/).waitFor();
    await inMatch(page, 3);
    expect(await magentaPixels()).toBeGreaterThan(30);

    edit(join(ruin, "stage.json"), '"Sky Ruin"', '"Pink Ruin"');
    await inMatch(page, 4);
    writeFileSync(
      join(ruin, "look.json"),
      JSON.stringify({ format: 1, sky: { zenith: "#ff00ff", middle: "#ff00ff", horizon: "#ff00ff" } }),
    );
    await inMatch(page, 5);
    await eventually(magentaPixels).toBeGreaterThan(10_000);
    expect([
      await page.evaluate(() => globalThis.isSamePage),
      (await sent(page, "fighter"))[1].damage,
    ]).toEqual([true, 77]);
  },
);

test("a game that is created passes its own checks, and its rules are edited during a match", async () => {
  const folder = join(scratch, "Mi Señor $& 2");
  expect((await run(["create", folder])).stdout).toContain('"mi-senor-2"');
  expect(await run(["create", folder])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("is not an empty folder"),
  });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(
    join(
      folder,
      JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).dependencies.trifulca.slice(5),
    ),
    join(folder, "node_modules/trifulca"),
  );
  symlinkSync(join(ROOT, "node_modules/vitest"), join(folder, "node_modules/vitest"));
  for (const tool of [["typescript/bin/tsc"], ["vitest/vitest.mjs", "run"]]) {
    const { status, stdout } = spawnSync(
      process.execPath,
      [join(ROOT, "node_modules", tool[0]), ...tool.slice(1)],
      { cwd: folder, encoding: "utf8" },
    );
    expect(status, stdout).toBe(0);
  }

  const rules = join(folder, "rules.ts");
  edit(rules, "8 - time / 300", "8 - time / 30000");
  const server = await dev(folder);
  const page = await openPage(browser, `${server.url}&name=Ana&seats=2`);
  await reachTick(page, 1);
  await page.evaluate(() => trifulca.guest.console("edit 1 wrestler.y 2"));
  await eventually(async () => (await sent(page, "wrestler"))[0].y).toBe(2);

  edit(rules, "body.x += body.vx;", "body.x += body.vx +;");
  await page
    .getByRole("alert")
    .getByText(/rules\.ts:\d+/)
    .waitFor();
  edit(rules, "body.vx +;", "player.input.nothing.x;");
  await page
    .getByRole("alert")
    .getByText(/rules\.ts:\d+: Cannot read/)
    .waitFor();
  edit(rules, "readyTick: tick()", "wins: fixed(3, 9, 1), readyTick: tick()");
  edit(rules, "player.input.nothing.x;", "body.vx;");
  await inMatch(page, 2);
  const [{ y, wins }] = await sent(page, "wrestler");
  expect([y, wins, await page.evaluate(() => trifulca.guest.room.yours)]).toEqual([2, 3, [0, 1]]);

  // The page had no use for this part of the engine until now.
  const view = join(folder, "view.ts");
  edit(
    view,
    "import",
    'import { readMpa as read } from "trifulca/tiled";\ndocument.title = read.name;\nimport',
  );
  await page
    .getByRole("alert")
    .getByText(/"readMpa" is not exported.*view\.ts:1/s)
    .waitFor();
  edit(view, "readMpa", "readTiledMap");
  await page.waitForFunction(() => document.title === "readTiledMap", undefined, { polling: 50 });
  await reachTick(page, 1);
});

soakTest("a pack is checked and served, and its files are cached by their hash", async () => {
  const [mount] = copyOfEmber("packed");
  const { file } = JSON.parse((await run(["pack", mount, "--json"])).stdout);
  const [{ stdout }, server] = await Promise.all([
    run(["content", "brawl", "--content", file, "--json"]),
    serve(["--content", file]),
  ]);
  onTestFinished(() => server.stop());
  expect(JSON.parse(stdout).fighters).toContain("newt");
  const games = await (await fetch(`${server.url}/api/games`)).json();
  const path = "fighters/newt/model.glb";
  expect(games.filter(({ content }) => content.includes(path)).map(({ name }) => name)).toEqual(["brawl"]);
  const { content, contentHashes } = games.find(({ name }) => name === "brawl");
  const cacheFor = async (hash) =>
    (await fetch(`${server.url}/games/brawl/content/${path}?hash=${hash}`)).headers.get("cache-control");
  expect([await cacheFor(contentHashes[content.indexOf(path)]), await cacheFor("stale")]).toEqual([
    expect.stringContaining("immutable"),
    "no-cache",
  ]);
});
