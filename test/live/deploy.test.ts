// The files in deploy/, with a real nginx. Docker and systemd are not run, but their settings are read.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import quarks from "../../games/quarks/rules/index.ts";
import { strayVariables } from "../../src/cli/environment.ts";
import { serveCommand } from "../../src/cli/serve.ts";
import { OPERATOR_API } from "../../src/protocol/operator.ts";
import { TOKEN } from "../../src/server/operator/operator.fixture.ts";
import { HeadlessClients } from "../../src/tools/headless-clients.ts";
import dash from "../games/dash/rules.ts";
import { CHROMIUM_FLAGS, launchBrowser, linkOn, openPage } from "./browser.fixture.ts";
import { roomCounts, startServices } from "./cluster.fixture.ts";
import { startNginx } from "./nginx.fixture.ts";
import { eventually, ROOT, serve, soakTest } from "./product.fixture.ts";
import { describeWith, freePort } from "./services.fixture.ts";
import { button, enterAsGuest, region } from "./site.fixture.ts";

const shipped = (name) => readFileSync(join(ROOT, "deploy", name), "utf8");

async function serveUntilEnd(flags, prefix) {
  const server = await serve(["--operator-token", TOKEN, "--max-load", 1000, ...flags], prefix);
  onTestFinished(() => server.stop("SIGKILL"));
  return server;
}

/** Two clients play in each room, and move to the link that it is named after. */
async function playThrough(url, rules) {
  // A running Node cannot be given another authority. `ask` checks the certificate.
  vi.stubEnv("NODE_TLS_REJECT_UNAUTHORIZED", "0");
  onTestFinished(() => vi.unstubAllEnvs());
  const clients = await HeadlessClients.open(url, rules);
  onTestFinished(() => clients.close());
  const players = [];
  for (const link of ["rtc", "udp"])
    for (const name of ["Ana", "Ben"]) players.push(await clients.join({ room: link, names: [name], link }));
  await eventually(
    () => players.map(({ world, upgraded }) => Boolean(world && upgraded)),
    60_000,
  ).not.toContain(false);
}

/** Services and nginx, and for each node the options that put it behind that. */
async function startFront() {
  const services = await startServices();
  onTestFinished(() => services.close());
  const ports = [await freePort(), await freePort()];
  const nginx = await startNginx("cluster.conf", {
    "10.47.0.11:4700": `127.0.0.1:${ports[0]}`,
    "10.47.0.12:4700": `127.0.0.1:${ports[1]}`,
  });
  const places = ports.map((port, at) => ({ port, nodeUrl: `${nginx.url}/node${at + 1}` }));
  return { ...nginx, services, places };
}

test.each(["Dockerfile", "compose.yaml", "trifulca.service"])("each variable in %s is a flag's", (name) => {
  const names = shipped(name).match(/TRIFULCA_\w+/g);
  expect(strayVariables(serveCommand, Object.fromEntries(names.map((each) => [each, "set"])))).toEqual([]);
});

describeWith(["nginx"], "one server behind nginx", () => {
  test("clients play through TLS and move to datagrams, and the server knows who asks and how", async () => {
    const settings = shipped("trifulca.service").match(/(?<=^Environment=).*/gm);
    // Raw UDP goes to the address in the URL, so it arrives only if UDP is apart from HTTP.
    const server = await serveUntilEnd(
      ["--host", "127.0.0.2", "--udp-host", "127.0.0.1"],
      ["env", ...settings],
    );
    const { url, plainUrl, ask } = await startNginx("one-server.conf", {
      "127.0.0.1:4700": `127.0.0.2:${server.port}`,
    });
    await playThrough(url, quarks);

    const forged = { "x-forwarded-for": "192.0.2.7", "x-forwarded-proto": "http", "x-forwarded-host": "a:1" };
    const { headers } = await ask("/api/guests", {
      body: { name: "Ana" },
      headers: { host: "play.example.com", ...forged },
    });
    expect(headers).toMatchObject({
      "set-cookie": [expect.stringContaining("; Secure")],
      "strict-transport-security": expect.stringContaining("max-age"),
      "content-security-policy": expect.stringContaining("default-src 'self'"),
    });
    await ask(`${OPERATOR_API}/overview`, { headers: { authorization: "Bearer wrong", ...forged } });
    await eventually(() => server.output.stderr).toMatch(/"by":"127\.0\.0\.1".*a wrong operator token/);

    for (const path of ["/metrics", "/%6detrics?a", "//metrics", "/api/../metrics"])
      expect([path, (await ask(path)).status]).toEqual([path, 404]);
    const moved = await fetch(`${plainUrl}/play/brawl?room=A`, { redirect: "manual" });
    expect(moved.headers.get("location")).toBe("https://127.0.0.1/play/brawl?room=A");
  });
});

describeWith(["nginx", "Redis", "PostgreSQL"], "two nodes behind nginx", () => {
  test("clients reach the node of their room by its path, and either node serves the site alone", async () => {
    const { url, ask, services, places } = await startFront();
    const nodes = await Promise.all(
      places.map((place) => services.addServer({ ...place, trustProxy: ["loopback"] })),
    );
    await playThrough(url, dash);
    const told = await Promise.all(
      [1, 2].map(async (at) => JSON.parse((await ask(`/node${at}/healthz`)).text).rooms),
    );
    expect([told, told[0] + told[1]]).toEqual([await roomCounts(nodes), 2]);
    expect((await ask("/node1/metrics")).status).toBe(404);

    await nodes[0].close();
    for (let count = 0; count < 4; count++)
      expect((await ask("/api/guests", { body: { name: `Cleo ${count}` } })).status).toBeLessThan(300);
  });

  soakTest("a page plays on the node of its room, and the operator's page sees both", async () => {
    const { url, services, places } = await startFront();
    const browser = await launchBrowser({ args: [...CHROMIUM_FLAGS, "--ignore-certificate-errors"] });
    onTestFinished(() => browser.close());
    const shared = [
      "--redis",
      services.redis.url,
      "--database",
      services.postgres.url,
      "--trust-proxy",
      "loopback",
    ];
    const nodes = await Promise.all(
      places.map(({ port, nodeUrl }) => serveUntilEnd([...shared, "--port", port, "--node-url", nodeUrl])),
    );
    const SMALL = { viewport: { width: 360, height: 640 }, reducedMotion: "reduce" };
    const sockets = [];
    const listen = (page) => page.on("websocket", (socket) => sockets.push(new URL(socket.url()).pathname));
    const ana = await enterAsGuest(browser, url, "Ana", listen, SMALL);
    await ana.goto(`${url}/play/quarks?room=ONE&name=Ana&bots=1`);
    await eventually(() => linkOn(ana)).toBe("rtc");
    const host = (await roomCounts(nodes)).indexOf(1);
    expect(new Set(sockets)).toEqual(new Set(["/lobby/socket", `/node${host + 1}/socket`]));

    const page = await openPage(browser, `${url}/operator`, undefined, SMALL);
    await page.getByLabel("Operator token", { exact: true }).fill(TOKEN);
    await button(page, "Sign in").click();
    await page.getByRole("heading", { name: "1 client in 1 room on 2 nodes" }).waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    expect(await nodes[1 - host].stop()).toBe(0);
    await eventually(() => region(page, "Nodes").getByRole("rowheader").count()).toBe(1);
    await button(page, "Kick Ana").click();
    await button(page.getByRole("dialog"), "Kick").click();
    await ana.getByText("The operator put you out.").waitFor();
  });
});
