// These need Firefox on the PATH, such as Debian's firefox-esr, and are skipped without it.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { describe, expect, onTestFinished } from "vitest";
import { FIREFOX, LAN_ADDRESS, openFirefox } from "./firefox.fixture.ts";
import { eventually, serve, soakTest } from "./product.fixture.ts";
import { mathHashes } from "./replay.fixture.ts";
import { LOAD_BUNDLE, recordMatch, rulesSite } from "./rules-page.fixture.ts";

describe.skipIf(!FIREFOX)("in Firefox", () => {
  soakTest("a match that was recorded in Node has the same hash at every tick", async () => {
    const answer = await rulesSite();
    const site = createServer(async (request, response) => {
      const { headers, body } = await answer(request.url);
      response.writeHead(200, headers).end(body);
    }).listen(0, "127.0.0.1");
    await once(site, "listening");
    onTestFinished(() => void site.close());
    const tab = await openFirefox();
    await tab.goto(`http://127.0.0.1:${site.address().port}/`);
    await tab.evaluate(LOAD_BUNDLE);
    expect(Object.fromEntries(await tab.evaluate("bundle.mathHashes()"))).toEqual(
      Object.fromEntries(mathHashes()),
    );
    const picks = ["ember", "basalt", "pip", "vela"].map((fighter) => ({ fighter, level: "hard" }));
    for (const stage of ["skyruin", "foundry", "harbour"]) {
      const { recording, hashes } = await recordMatch(11, { stage, lives: 1 }, picks);
      expect(hashes.length).toBeGreaterThan(1000);
      expect(await tab.evaluate(`bundle.replay(${JSON.stringify(recording)})`), stage).toEqual(hashes);
    }
  });

  const [host, link] = LAN_ADDRESS ? [LAN_ADDRESS, "rtc"] : ["127.0.0.1", "ws"];
  soakTest.for([
    ["blocks", 300],
    ["quarks", 0],
    // Headless, it has no WebGL.
    ...(process.env.DISPLAY ? [["brawl", 600]] : []),
  ])(`%s plays online over ${link}`, async ([game, tick]) => {
    const server = await serve(["--host", host]);
    onTestFinished(() => server.stop());
    const tab = await openFirefox();
    await tab.goto(
      `http://${host}:${server.port}/play/${game}?room=A&name=Ana&bots=1&quality=basic&link=${link}`,
    );
    const state = `(({ match, counts, session } = {}) => [match?.started && match.world.tick > ${tick}, counts?.desyncs, session?.active?.link.kind])(globalThis.trifulca?.guest)`;
    await eventually(async () => [...(await tab.evaluate(state)), tab.errors], 60_000).toEqual([
      true,
      0,
      link,
      [],
    ]);
    if (process.env.SHOTS) writeFileSync(`${process.env.SHOTS}/firefox-${game}.png`, await tab.screenshot());
  });
});
