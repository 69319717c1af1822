// Runs the built `trifulca` command, as a user would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** `prefix` is a command to run it under, such as `ip netns exec`. A server with no `--data` gets a throwaway folder. */
function launch(given, prefix) {
  const data =
    given[0] === "serve" && !given.includes("--data") && mkdtempSync(join(tmpdir(), "trifulca-data-"));
  const args = data ? ["serve", "--data", data, ...given.slice(1)] : given;
  const [program, ...rest] = [...prefix, process.execPath, "bin/trifulca.js", ...args.map(String)];
  const launched = start(program, rest);
  if (data) launched.child.on("close", () => rmSync(data, { recursive: true, force: true }));
  return launched;
}

function start(program, args, env = {}, cwd = ROOT) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  return { child, output, exited: once(child, "close") };
}

export async function trifulca(args, prefix = []) {
  const { output, exited } = launch(args, prefix);
  const [code] = await exited;
  return { code, ...output };
}

export const serve = (args = [], prefix = []) => listening(["serve", "--port", 0, ...args], prefix);

/** One server for a file's tests. A test's second try gets a new one, in which its rooms and names are free again. */
export function sharedServer(args = []) {
  const server = {};
  const start = async () => void Object.assign(server, await serve(args));
  beforeAll(start);
  beforeEach(({ task }) => (task.result?.retryCount ? server.stop().then(start) : undefined));
  afterAll(() => server.stop());
  return server;
}

/** Runs a command that prints an address and stays. */
export const listening = (args, prefix = []) => untilListening(launch(args, prefix));

/** The same for any program that Node runs. */
export const program = (args, env, cwd) => untilListening(start(process.execPath, args, env, cwd));

async function untilListening({ child, output, exited }) {
  const url = await Promise.race([
    new Promise((resolve) => {
      child.stdout.on("data", () => {
        const found = /https?:\/\/\S+/.exec(output.stdout);
        if (found) resolve(found[0]);
      });
    }),
    exited.then(() => Promise.reject(new Error(`the server did not start: ${output.stderr}`))),
  ]);
  return {
    url,
    port: Number(new URL(url).port),
    output,
    signal: (name) => child.kill(name),
    /** Resolves to the exit code. SIGTERM would wait for the matches that are running. */
    async stop(signal = "SIGINT") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}

/** Asks for seats over HTTP. Resolves to the status with the answer's `token` or `error`. */
export async function requestSeats(url, { game = "brawl", ...request }) {
  const { version = "" } = await (await fetch(`${url}/api/games/${game}`)).json();
  const response = await fetch(`${url}/api/join`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ game, version, names: ["Tester"], ...request }),
  });
  return { status: response.status, ...(await response.json()) };
}

export const eventually = (read, timeout = 30_000) => expect.poll(read, { timeout, interval: 50 });

/** For a test that takes too long for every run, and has a shorter relative there. `npm run soak` runs it. */
export const soakTest = test.runIf(process.env.SOAK);
