import { resolve } from "node:path";
import type { Child } from "./child.ts";

/** Runs `work`. Given a folder, it profiles each child meanwhile, into `NAME.cpuprofile` there. */
export async function profiled<T>(
  folder: string | undefined,
  children: Readonly<Record<string, Pick<Child, "ask">>>,
  work: () => Promise<T>,
): Promise<T> {
  if (folder === undefined) return work();
  const named = Object.entries(children);
  await Promise.all(named.map(([, child]) => child.ask("startProfile")));
  const result = await work();
  await Promise.all(
    named.map(([name, child]) => child.ask("saveProfile", resolve(folder, `${name}.cpuprofile`))),
  );
  return result;
}
