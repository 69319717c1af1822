import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "./browser.fixture.ts";
import { eventually, sharedServer } from "./product.fixture.ts";

const server = sharedServer(["--game", "examples/tag"]);
let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** A browser profile, whose tabs share a cookie. */
async function profile() {
  const context = await browser.newContext({ viewport: { width: 320, height: 200 } });
  onTestFinished(() => context.close());
  return {
    user: async () => (await (await context.request.get(`${server.url}/api/me`)).json()).user?.name,
    /** Resolves to the tab, with the number and name of its seat. */
    async play(query) {
      const tab = await context.newPage();
      await tab.goto(`${server.url}/play/tag?link=ws&${query}`);
      const seat = await tab.waitForFunction(() => {
        const room = globalThis.trifulca?.guest.room;
        return room?.seats.find(({ seat }) => seat === room.yours[0]);
      });
      return { tab, ...(await seat.jsonValue()) };
    },
  };
}

test("an address always joins, and makes a guest only of a free name on a page with no session", async () => {
  const [first, second] = [await profile(), await profile()];
  expect([(await first.play("room=a&name=Ana")).name, await first.user()]).toEqual(["Ana", "Ana"]);
  expect([(await first.play("room=a&name=Ben")).name, await first.user()]).toEqual(["Ben", "Ana"]);
  expect([(await second.play("room=b&name=ANA")).name, await second.user()]).toEqual(["ANA (2)", undefined]);
  expect([(await second.play("room=b")).name, await second.user()]).toEqual(["Player", undefined]);
});

test("a link with no name plays as the session's user, and returns to the seat of a closed tab", async () => {
  const [cy, dee] = [await profile(), await profile()];
  const { tab } = await cy.play("room=c&name=Cy");
  const other = await dee.play("room=c&name=Dee");
  await tab.close();
  await eventually(() => other.tab.evaluate(() => trifulca.guest.room.seats[0].connected)).toBe(false);
  expect(await cy.play("room=c")).toMatchObject({ seat: 0, name: "Cy" });
});
