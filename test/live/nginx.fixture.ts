// Runs a configuration from deploy/nginx as it is shipped, but for its ports, addresses and certificate.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { makeCertificate } from "../certificate.fixture.ts";
import { ROOT } from "./product.fixture.ts";
import { freePort, programOf } from "./services.fixture.ts";

const FOLDER = join(ROOT, "deploy/nginx");
const SPOOLS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

const MAIN = `daemon off; pid nginx.pid; error_log stderr notice; events {}
http { access_log off; ${SPOOLS.map((name) => `${name}_temp_path ${name};`).join(" ")} include site.conf; }`;

/** `servers` has what stands in for each server's address in the file. It runs until the test ends. */
export async function startNginx(name, servers) {
  const folder = mkdtempSync(join(tmpdir(), "trifulca-nginx-"));
  // Under root, the workers are another user.
  chmodSync(folder, 0o755);
  const { tlsCert, tlsKey } = makeCertificate(folder);
  const listens = { 80: await freePort(), 443: await freePort() };
  const site = readFileSync(join(FOLDER, name), "utf8")
    .replace(/[\d.]+:4700/g, (address) => servers[address])
    .replace(/listen \[::\].*/g, "")
    .replace(/listen (\d+)/g, (_, port) => `listen 127.0.0.1:${listens[port]}`)
    .replace(/\S+fullchain\.pem/, tlsCert)
    .replace(/\S+privkey\.pem/, tlsKey);
  writeFileSync(join(folder, "site.conf"), site);
  writeFileSync(join(folder, "nginx.conf"), MAIN);
  cpSync(join(FOLDER, "trifulca.inc"), join(folder, "trifulca.inc"));

  const child = spawn(programOf("nginx"), ["-p", folder, "-c", "nginx.conf"]);
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await exited;
    rmSync(folder, { recursive: true });
  });
  await new Promise((resolve, reject) => {
    let log = "";
    child.stderr.on("data", (more) => {
      log += more;
      if (log.includes("start worker process ")) resolve();
    });
    exited.then(() => reject(new Error(`nginx did not start: ${log}`)), reject);
  });

  /** Asks with the path as it is written, and checks the certificate. With a body it is a POST. */
  async function ask(path, { body, headers } = {}) {
    const sent = request({
      host: "127.0.0.1",
      port: listens[443],
      servername: "localhost",
      path,
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", ...headers },
      ca: readFileSync(tlsCert),
      rejectUnauthorized: true,
      agent: false,
    });
    const [response] = await once(sent.end(JSON.stringify(body)), "response");
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }
  return {
    url: `https://localhost:${listens[443]}`,
    plainUrl: `http://127.0.0.1:${listens[80]}`,
    ask,
  };
}
