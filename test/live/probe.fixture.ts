import { spawn } from "node:child_process";
import { once } from "node:events";
import { ROOT } from "./product.fixture.ts";

const TICK_MS = 1000 / 60;
export const wallMs = () => performance.timeOrigin + performance.now();

/**
 * Starts a player under `prefix`, and resolves once it is in a match on the link that it asked for.
 * Its report lists each snapshot's arrival, with `lateMs`: how much longer it took than that match's quickest.
 */
export async function startProbe(prefix, settings) {
  const script = "test/live/probe-process.fixture.ts";
  const [program, ...args] = [
    ...prefix,
    process.execPath,
    "--import",
    "tsx",
    script,
    JSON.stringify(settings),
  ];
  const child = spawn(program, args, { cwd: ROOT, stdio: ["ignore", "inherit", "inherit", "ipc"] });
  const exited = once(child, "exit");
  const message = async () => {
    const timer = setTimeout(() => child.kill(), 60_000);
    const failed = exited.then(([code, signal]) =>
      Promise.reject(new Error(`the probe ended with ${code ?? signal}`)),
    );
    return (await Promise.race([once(child, "message"), failed]).finally(() => clearTimeout(timer)))[0];
  };
  await message();
  return {
    /** The report leaves out what came before `sinceMs`, such as a host that stalled while processes started. */
    async finish(sinceMs = 0) {
      child.send("finish");
      const report = await message();
      await exited;
      report.arrivals = report.arrivals.filter(({ atMs }) => atMs > sinceMs);
      const offset = ({ atMs, tick }) => atMs - tick * TICK_MS;
      const quickest = new Map();
      for (const one of report.arrivals)
        quickest.set(one.match, Math.min(quickest.get(one.match) ?? offset(one), offset(one)));
      return {
        ...report,
        arrivals: report.arrivals.map((one) => ({ ...one, lateMs: offset(one) - quickest.get(one.match) })),
      };
    },
  };
}

/** How long after `endedAtMs` the first snapshot came that had not been held up. */
export function healedAfterMs({ arrivals }, endedAtMs) {
  return (
    (arrivals.find(({ atMs, lateMs }) => atMs > endedAtMs && lateMs < 100)?.atMs ??
      Number.POSITIVE_INFINITY) - endedAtMs
  );
}
