import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseJson } from "../../src/assets/assets.ts";
import { tempFolder } from "../../src/server/accounts/visitor.fixture.ts";
import { launchBrowser, openPage } from "./browser.fixture.ts";
import { eventually, listening, ROOT } from "./product.fixture.ts";

test("a hitbox is dragged, added to and saved in the workbench, which leaves the rest of the file and others' saves alone", async () => {
  const mount = await tempFolder();
  cpSync(join(ROOT, "games/brawl/content/fighters/ember"), join(mount, "fighters/newt"), { recursive: true });
  const file = join(mount, "fighters/newt/fighter.json");
  const onDisk = () => readFileSync(file, "utf8");
  const original = onDisk()
    .replace('"growth": 15 }', '"growth": 15 } // a quick one')
    .replaceAll("\n", "\r\n");
  writeFileSync(file, original);
  const [dev, browser] = await Promise.all([
    listening(["dev", "brawl", "--content", mount, "--port", 0]),
    launchBrowser(),
  ]);
  onTestFinished(() => Promise.all([dev.stop(), browser.close()]));
  await eventually(() => dev.output.stdout).toContain("#token=");
  const [url] = /http\S+#token=\S+/.exec(dev.output.stdout);
  const page = await openPage(browser, url, undefined, {
    viewport: { width: 1000, height: 640 },
    framesPerSecond: 60,
  });
  const field = (label) => page.getByLabel(label, { exact: true });
  const middleOf = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return { x: x + width / 2, y: y + height / 2, width, height };
  };
  const drag = async (from, right, down) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(from.x + right, from.y + down, { steps: 2 });
    await page.mouse.up();
  };

  await page.locator(".handle.at").waitFor();
  const [shoulder, fist, edge] = [
    await middleOf(".handle.at"),
    await middleOf(".handle.to"),
    await middleOf(".handle.radius"),
  ];
  const middle = { x: (shoulder.x + fist.x) / 2, y: (shoulder.y + fist.y) / 2 };
  const pixelsPerMetre = Math.hypot(edge.x - middle.x, edge.y - middle.y) / 0.26;
  await drag(edge, edge.x - middle.x, edge.y - middle.y);
  await drag(middle, 0.2 * pixelsPerMetre, -0.1 * pixelsPerMetre);
  const bar = await middleOf(".bar.selected");
  await drag(bar, bar.width, 0);
  await page.keyboard.press("Control+z");
  await field("Damage").fill("99");
  await page.getByRole("alert").getByText("damage must be a whole number from 0 to 63").waitFor();
  await field("Damage").fill("11");
  await field("Already at").fill("50");
  // (61 / 10 + 61 × 11 / 20) × 200 / 196 × 1.4 + 18, of which 15% is added to the base of 20.
  await eventually(() => page.locator(".facts dd").first().textContent()).toBe("31");
  await page.getByRole("button", { name: "Save" }).click();
  await eventually(onDisk).toBe(
    original.replace(
      '"radius": 0.26, "damage": 2, "angle": 70, "base": 20, "growth": 15 }',
      '"radius": 0.52, "damage": 11, "angle": 70, "base": 20, "growth": 15, "offset": [0.2, 0.1] }',
    ),
  );
  const served = async () =>
    (await fetch(new URL("/games/brawl/content/fighters/newt/fighter.json", url))).text();
  await eventually(served).toBe(onDisk());

  await page.getByRole("button", { name: "Next tick" }).click();
  await page.getByRole("button", { name: "Add hitbox" }).click();
  await page.getByRole("button", { name: "Hitbox 1" }).click();
  await page.getByRole("button", { name: "Remove" }).click();
  await page.keyboard.press("Control+s");
  await eventually(() => parseJson(onDisk(), file).moves.jab.hitboxes).toMatchObject([
    { fromTick: 7, radius: 0.3, damage: 11 },
  ]);
  expect(onDisk()).toContain("// a quick one");

  await field("Damage").fill("12");
  writeFileSync(file, original);
  await page.getByRole("alert").getByText("has changed on disk").waitFor();
  expect(await page.getByRole("button", { name: "Save" }).isDisabled()).toBe(true);
  await page.getByRole("button", { name: "Drop my changes" }).click();
  await eventually(() => field("Damage").inputValue()).toBe("2");
});

test("nothing of the workbench is among the files of the players' page", () => {
  const mentions = (part) => {
    const folder = join(ROOT, "dist/games/brawl", part, "assets");
    return readdirSync(folder).some((name) => /workbench/i.test(readFileSync(join(folder, name), "latin1")));
  };
  expect([mentions("page"), mentions("workbench")]).toEqual([false, true]);
});
