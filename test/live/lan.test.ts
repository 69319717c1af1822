import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { renderUnicodeCompact } from "uqr";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findChromium } from "../../scripts/chromium.js";
import { bodyOn, CHROMIUM_FLAGS, launchBrowser, linkOn, openPage, reachTick } from "./browser.fixture.ts";
import { CLIENT_IP, NO_NETWORKS, privateNetwork, SERVER_IP } from "./network.fixture.ts";
import { eventually, serve, soakTest, trifulca } from "./product.fixture.ts";

describe.skipIf(NO_NETWORKS)("on a local network of its own (needs root, iproute2 and nftables)", () => {
  let [network, server, browser, url, scratch] = [];
  beforeAll(async () => {
    network = privateNetwork();
    server = await serve(["--lan"], network.server.prefix);
    url = `http://${SERVER_IP}:${server.port}`;
    scratch = mkdtempSync(join(tmpdir(), "trifulca-"));
    const executablePath = join(scratch, "chromium");
    writeFileSync(
      executablePath,
      `#!/bin/sh\nexec ${network.client.prefix.join(" ")} '${await findChromium()}' "$@"\n`,
    );
    chmodSync(executablePath, 0o755);
    // As a player's browser: on a plain-http page, with no flag that helps WebRTC.
    browser = await launchBrowser({
      executablePath,
      args: CHROMIUM_FLAGS.filter((flag) => !/peer|WebRtc/.test(flag)),
    });
  });
  afterAll(async () => {
    await browser?.close();
    await server?.stop();
    network.close();
    rmSync(scratch, { recursive: true });
  });

  const find = async () =>
    JSON.parse((await trifulca(["find", "--json"], network.client.prefix)).stdout).servers;

  test("the server prints its address with a QR code, and is found from another machine", async () => {
    await eventually(() => server.output.stdout).toContain(
      `On this network: ${url}\n${renderUnicodeCompact(url, { border: 2 })}`,
    );
    expect(await find()).toEqual([
      { url, name: expect.any(String), games: expect.arrayContaining(["brawl"]) },
    ]);
  });

  soakTest("a server without --lan is not announced", async () => {
    const quiet = await serve(["--host", SERVER_IP], network.server.prefix);
    expect((await find().finally(() => quiet.stop())).map((found) => found.url)).toEqual([url]);
  });

  test("the server tells a page at localhost the address to invite friends by", async () => {
    const script = `fetch("http://127.0.0.1:${server.port}/api/nearby").then((answer) => answer.text()).then(console.log)`;
    expect(JSON.parse(network.server.run([process.execPath, "-e", script])).url).toBe(url);
  });

  soakTest("the lobby lists another server while it runs", async () => {
    const other = await serve(["--lan"], network.client.prefix);
    const page = await openPage(browser, url);
    const listed = () => page.locator(".nearby a").evaluateAll((links) => links.map(({ href }) => href));
    await eventually(listed)
      .toEqual([`http://${CLIENT_IP}:${other.port}/`])
      .finally(() => other.stop("SIGKILL"));
    await eventually(listed).toEqual([]);
  });

  test("a match moves to WebRTC, goes on over WebSocket while UDP is blocked, and moves back", async () => {
    const page = await openPage(browser, `${url}/play/brawl?quality=basic&room=lan&name=Ana&bots=1`);
    await reachTick(page, 150);
    await eventually(() => linkOn(page)).toBe("rtc");

    network.drop(100, { match: "meta l4proto udp" });
    await eventually(() => linkOn(page)).toBe("ws");
    const confirmedTick = () => page.evaluate(() => globalThis.trifulca.guest.match.receiver.newest.tick);
    const [blockedAt, { x }] = [await confirmedTick(), await bodyOn(page, 0)];
    await page.keyboard.down("ArrowRight");
    await eventually(async () => (await bodyOn(page, 0)).x).toBeGreaterThan(x + 1);
    await page.keyboard.up("ArrowRight");
    // Past the time-out, so that the old channel is gone and a new one must be made.
    await eventually(confirmedTick).toBeGreaterThan(blockedAt + 11 * 60);
    expect(await linkOn(page)).toBe("ws");

    network.drop(0);
    await eventually(() => linkOn(page), 60_000).toBe("rtc");
    expect(
      await page.evaluate(() => [
        globalThis.trifulca.guest.counts.desyncs,
        globalThis.trifulca.guest.room.yours,
      ]),
    ).toEqual([0, [0]]);
  });
});
