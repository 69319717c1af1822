// Drives a stock Firefox over WebDriver BiDi. Playwright drives only its own build.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { onPath } from "../../scripts/chromium.js";

export const FIREFOX = onPath(["firefox-esr", "firefox"]);

/** One of this machine's own. Firefox's WebRTC does not connect to loopback. */
export const { LAN_ADDRESS } = process.env;

/** All but loopback and that address goes to a proxy of ours that hangs up, so that the browser reaches no outside host. */
async function newProfile() {
  const proxy = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close());
  const { port } = proxy.address();
  const preferences = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.proxy.no_proxies_on": LAN_ADDRESS ?? "",
    "network.dns.disabled": true,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
  };
  const folder = mkdtempSync(join(tmpdir(), "trifulca-firefox-"));
  const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
  writeFileSync(join(folder, "user.js"), lines.join("\n"));
  return folder;
}

/** One tab, for one test. `errors` gathers what its pages throw. */
export async function openFirefox() {
  const profile = await newProfile();
  const flags = [
    ...(process.env.DISPLAY ? [] : ["--headless"]),
    "--no-remote",
    "--profile",
    profile,
    "--remote-debugging-port",
    "0",
  ];
  const child = spawn(FIREFOX, flags, { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  const address = await new Promise((resolve, reject) => {
    child.stderr.on("data", (text) => /ws:\/\/\S+/.exec(text)?.forEach(resolve));
    exited.then(() => reject(new Error("Firefox did not start")));
  });
  const socket = new WebSocket(`${address}/session`).on("error", () => {});
  await once(socket, "open");
  const [answers, errors] = [[], []];
  socket.on("message", (text) => {
    const message = JSON.parse(text);
    if (message.id !== undefined) answers[message.id](message);
    else if (message.params.level === "error") errors.push(message.params.text);
  });
  async function ask(method, params) {
    const answer = await new Promise((resolve) =>
      socket.send(JSON.stringify({ id: answers.push(resolve) - 1, method, params })),
    );
    if (answer.error) throw new Error(`${method}: ${answer.message}`);
    return answer.result;
  }
  await ask("session.new", { capabilities: {} });
  await ask("session.subscribe", { events: ["log.entryAdded"] });
  const { context } = await ask("browsingContext.create", { type: "tab" });
  await ask("browsingContext.setViewport", { context, viewport: { width: 640, height: 360 } });
  return {
    errors,
    goto: (url) => ask("browsingContext.navigate", { context, url, wait: "complete" }),
    screenshot: async () =>
      Buffer.from((await ask("browsingContext.captureScreenshot", { context })).data, "base64"),
    async evaluate(code) {
      const expression = `(async () => JSON.stringify((await (${code})) ?? null))()`;
      const { result, exceptionDetails } = await ask("script.evaluate", {
        expression,
        target: { context },
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return JSON.parse(result.value);
    },
  };
}
