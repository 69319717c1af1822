import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage } from "./browser.fixture.ts";
import { sharedServer } from "./product.fixture.ts";

const server = sharedServer(["--game", "examples/turrets"]);
let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** Waits for a moment at which the turret's charge, as the host's Lua counted it, has been counted on by the page's. */
function countedOn() {
  if (!globalThis.trifulca?.guest.match?.started) return false;
  const { world, receiver, prediction } = trifulca.guest.match;
  const index = world.schema.components.findIndex(({ name }) => name === "script");
  const Thing = world.schema.components.find(({ name }) => name === "thing");
  const [turret] = [...world.query(Thing)].find(([, { kind }]) => kind === "turret");
  const charge = (state) => state.table(index).words[(turret & 0xffff) * state.table(index).stride + 1];
  const lead = world.tick - receiver.newest.tick;
  const hosted = charge(receiver.newest);
  if (!prediction || hosted === 0 || lead <= 0 || charge(world.state) !== hosted + lead) return false;
  return { faults: world.content.scripts.faults(world), desyncs: trifulca.guest.counts.desyncs };
}

test.each([
  ["a server", "room=lua&bots=1&rtt=100"],
  ["the offline worker", "offline=1&bots=1"],
])("a page and %s both run scripts under the content policy", async (host, query) => {
  const page = await openPage(browser, `${server.url}/play/turrets?${query}`);
  const found = await page.waitForFunction(countedOn, undefined, { polling: 5, timeout: 60_000 });
  expect(await found.jsonValue()).toEqual({ faults: [], desyncs: 0 });
  expect(page.workers().some((worker) => worker.url().includes("offline"))).toBe(host !== "a server");
});
