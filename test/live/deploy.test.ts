// The files in deploy/, with a real nginx. Docker and systemd are not run, but their settings are read.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { strayVariables } from "../../src/cli/environment.ts";
import { serveCommand } from "../../src/cli/serve.ts";
import { OPERATOR_API } from "../../src/protocol/operator.ts";
import { TOKEN } from "../../src/server/operator/operator.fixture.ts";
import { CHROMIUM_FLAGS, launchBrowser, linkOn, openPage } from "./browser.fixture.ts";
import { startNginx } from "./nginx.fixture.ts";
import { eventually, ROOT, serve, trifulca } from "./product.fixture.ts";
import { describeWith, freePort, startPostgres, startRedis } from "./services.fixture.ts";
import { button, enterAsGuest, region } from "./site.fixture.ts";

const shipped = (name) => readFileSync(join(ROOT, "deploy", name), "utf8");

async function serveUntilEnd(flags, prefix) {
  const server = await serve(["--operator-token", TOKEN, "--max-load", 1000, ...flags], prefix);
  onTestFinished(() => server.stop("SIGKILL"));
  return server;
}

test.each(["Dockerfile", "compose.yaml", "trifulca.service"])("each variable in %s is a flag's", (name) => {
  const names = shipped(name).match(/TRIFULCA_\w+/g);
  expect(strayVariables(serveCommand, Object.fromEntries(names.map((each) => [each, "set"])))).toEqual([]);
});

describeWith(["nginx"], "one server behind nginx", () => {
  test("bots play through TLS and move to WebRTC, and the server knows who asks and how", async () => {
    const settings = shipped("trifulca.service").match(/(?<=^Environment=).*/gm);
    // Raw UDP goes to the address in the URL, so it arrives only if UDP is apart from HTTP.
    const server = await serveUntilEnd(
      ["--host", "127.0.0.2", "--udp-host", "127.0.0.1"],
      ["env", ...settings],
    );
    const { url, plainUrl, tlsCert, ask } = await startNginx("one-server.conf", {
      "127.0.0.1:4700": `127.0.0.2:${server.port}`,
    });
    const playing = ["rtc", "udp"].map(async (link) => {
      const flags = `bots --game blocks --rooms 1 --players 2 --seconds 2 --link ${link} --json`.split(" ");
      const { stdout, stderr } = await trifulca(
        [...flags, "--url", url.replace("localhost", "127.0.0.1")],
        ["env", `NODE_EXTRA_CA_CERTS=${tlsCert}`],
      );
      return stdout ? JSON.parse(stdout) : stderr;
    });
    for (const report of await Promise.all(playing))
      expect(report).toMatchObject({ connected: 2, upgraded: 2, dropped: 0, desyncs: 0 });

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
  test("a page plays on the node of its room, the operator sees both, and either serves alone", async () => {
    const [redis, postgres, browser] = await Promise.all([
      startRedis(),
      startPostgres(),
      launchBrowser({ args: [...CHROMIUM_FLAGS, "--ignore-certificate-errors"] }),
    ]);
    onTestFinished(() => Promise.all([redis.close(), postgres.close(), browser.close()]));
    const ports = [await freePort(), await freePort()];
    const { url, ask } = await startNginx("cluster.conf", {
      "10.47.0.11:4700": `127.0.0.1:${ports[0]}`,
      "10.47.0.12:4700": `127.0.0.1:${ports[1]}`,
    });
    const shared = ["--redis", redis.url, "--database", postgres.url, "--trust-proxy", "loopback"];
    const nodes = await Promise.all(
      ports.map((port, at) =>
        serveUntilEnd([...shared, "--port", port, "--node-url", `${url}/node${at + 1}`]),
      ),
    );
    const SMALL = { viewport: { width: 360, height: 640 }, reducedMotion: "reduce" };
    const sockets = [];
    const listen = (page) => page.on("websocket", (socket) => sockets.push(new URL(socket.url()).pathname));
    const ana = await enterAsGuest(browser, url, "Ana", listen, SMALL);
    await ana.goto(`${url}/play/quarks?room=ONE&name=Ana&bots=1`);
    await eventually(() => linkOn(ana)).toBe("rtc");
    const rooms = await Promise.all(
      nodes.map(async (node) => (await (await fetch(`${node.url}/healthz`)).json()).rooms),
    );
    const host = rooms.indexOf(1);
    expect(new Set(sockets)).toEqual(new Set(["/lobby/socket", `/node${host + 1}/socket`]));
    expect((await ask("/node1/metrics")).status).toBe(404);

    const page = await openPage(browser, `${url}/operator`, undefined, SMALL);
    await page.getByLabel("Operator token", { exact: true }).fill(TOKEN);
    await button(page, "Sign in").click();
    await page.getByRole("heading", { name: "1 client in 1 room on 2 nodes" }).waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    expect(await nodes[1 - host].stop()).toBe(0);
    for (let count = 0; count < 4; count++)
      expect((await ask("/api/guests", { body: { name: `Ben ${count}` } })).status).toBeLessThan(300);
    await eventually(() => region(page, "Nodes").getByRole("rowheader").count()).toBe(1);
    await button(page, "Kick Ana").click();
    await button(page.getByRole("dialog"), "Kick").click();
    await ana.getByText("The operator put you out.").waitFor();
  });
});
