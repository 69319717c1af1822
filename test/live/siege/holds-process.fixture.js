// Loaded into a server before its own code. On SIGUSR2 it prints the most work that its main thread has done, since the
// last time, without giving timers a turn. That is processor time, so what else the machine runs hardly changes it.
import { existsSync, openSync, readSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

const LINUX = "/proc/thread-self/schedstat";

function workClock() {
  if (!existsSync(LINUX)) return () => performance.eventLoopUtilization().active;
  const [file, line] = [openSync(LINUX), Buffer.alloc(64)];
  return () => Number.parseInt(line.toString("latin1", 0, readSync(file, line, 0, line.length, 0)), 10) / 1e6;
}

if (isMainThread) {
  const workedMs = workClock();
  let [lastMs, holdsMs] = [workedMs(), []];
  setInterval(() => {
    const nowMs = workedMs();
    holdsMs.push(nowMs - lastMs);
    lastMs = nowMs;
  }, 4).unref();
  process.on("SIGUSR2", () => {
    console.log(
      `holds ${JSON.stringify(
        holdsMs
          .sort((a, b) => b - a)
          .slice(0, 100)
          .map(Math.round),
      )}`,
    );
    holdsMs = [];
  });
}
