// A node that joins a cluster after a page has loaded.
import { expect, onTestFinished } from "vitest";
import { launchBrowser, limitFrames } from "./browser.fixture.ts";
import { get, startServices } from "./cluster.fixture.ts";
import { meet, Person } from "./person.fixture.ts";
import { eventually, soakTest } from "./product.fixture.ts";
import { describeWith } from "./services.fixture.ts";
import { button } from "./site.fixture.ts";

describeWith(["Redis", "PostgreSQL"], "a cluster that grows", () => {
  soakTest(
    "a page whose policy lacks the new node loads again, and gets into its room there",
    { timeout: 600_000 },
    async () => {
      const [services, browser] = await Promise.all([startServices(), launchBrowser()]);
      onTestFinished(() => Promise.all([browser.close(), services.close()]));
      const flags = ["--game", "test/games/dash"];
      const old = await services.addProcess(flags);
      const page = await browser.newPage({ viewport: { width: 480, height: 480 } });
      await page.addInitScript(limitFrames, 500);
      await page.goto(`${old.url}/play/quarks?name=Cy`);
      await button(page, "Play online").waitFor();

      // A match keeps the old node up while it drains, so the page's room must open on the new one.
      await meet(await Person.arrive(old.url, "Ana"), await Person.arrive(old.url, "Ben"));
      const added = await services.addProcess(flags);
      old.signal("SIGTERM");
      await eventually(() => get(old.url, "/readyz")).toMatchObject({ ready: false });
      const reloaded = page.waitForEvent("load", { timeout: 60_000 });
      await button(page, "Play online").click();
      await reloaded;
      await page.waitForFunction(() => globalThis.trifulca?.guest.room, undefined, {
        timeout: 60_000,
        polling: 100,
      });
      expect(await page.evaluate(() => trifulca.node.url)).toBe(`${added.url}/`);
      expect(await old.stop("SIGTERM")).toBe(0);
    },
  );
});
