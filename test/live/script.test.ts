import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
import { eventually, sharedServer } from "./product.fixture.ts";

const server = sharedServer(["--game", "examples/turrets"]);
let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** The turret's charge in the newest snapshot, which the host's Lua counted, and in the page's own prediction. */
function charges() {
  const { world, receiver, prediction } = trifulca.guest.match;
  const index = world.schema.components.findIndex(({ name }) => name === "script");
  const Thing = world.schema.components.find(({ name }) => name === "thing");
  const [turret] = [...world.query(Thing)].find(([, { kind }]) => kind === "turret");
  const charge = (state) => state.table(index).words[(turret & 0xffff) * state.table(index).stride + 1];
  const lead = world.tick - receiver.newest.tick;
  return {
    hosted: charge(receiver.newest),
    predictedAhead: prediction && lead > 0 && charge(world.state) === charge(receiver.newest) + lead,
    faults: world.content.scripts.faults(world),
    desyncs: trifulca.guest.counts.desyncs,
  };
}

test.each([
  ["a server", "room=lua&bots=1&rtt=100"],
  ["the offline worker", "offline=1&bots=1"],
])("a page and %s both run scripts under the content policy", async (host, query) => {
  const page = await openPage(browser, `${server.url}/play/turrets?${query}`);
  await reachTick(page, 10);
  expect(page.workers().some((worker) => worker.url().includes("offline"))).toBe(host !== "a server");
  await eventually(() => page.evaluate(charges)).toEqual({
    hosted: expect.toSatisfy((charge) => charge > 0),
    predictedAhead: true,
    faults: [],
    desyncs: 0,
  });
});
