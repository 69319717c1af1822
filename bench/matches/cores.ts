import { spawnSync } from "node:child_process";
import type { ChildOptions } from "../harness/child.ts";

/** Holds a child, with all of its threads, to the core of this index among those that we may use. */
export function onCore(index: number): ChildOptions {
  const { stdout, status } = spawnSync("taskset", ["--cpu-list", "--pid", String(process.pid)], {
    encoding: "utf8",
  });
  const cores = [...(status === 0 ? (stdout.split(":")[1] ?? "") : "").matchAll(/(\d+)(?:-(\d+))?/g)].flatMap(
    ([, first, last = first]) =>
      Array.from({ length: Number(last) - Number(first) + 1 }, (_, at) => Number(first) + at),
  );
  if (cores.length < 2) throw new Error("This benchmark needs two cores, and Linux's taskset.");
  return { prefix: ["taskset", "--cpu-list", String(cores[index])] };
}
