import { once } from "node:events";
import { basename } from "node:path";
import { watch } from "chokidar";

/** An editor's save is often several writes and a rename. */
const SETTLE_MS = 40;

/** Hidden files, packages, and what editors keep beside a file. */
const isIgnored = (name: string): boolean =>
  /^\.|^node_modules$|^#.*#$|~$|\.(tmp|swp|part|blend1)$|___jb_/.test(name);

export interface Watcher {
  /** Watches these too. */
  add(paths: readonly string[]): void;
  close(): Promise<void>;
}

/** Calls `onSave` with the paths that changed under these files and folders. It never starts while its last call is running. */
export async function watchSaves(
  roots: readonly string[],
  onSave: (paths: readonly string[]) => Promise<void>,
): Promise<Watcher> {
  const watcher = watch([...roots], {
    ignoreInitial: true,
    ignored: (path) => !roots.includes(path) && isIgnored(basename(path)),
  });
  const changed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();
  const flush = async (): Promise<void> => {
    const paths = [...changed];
    changed.clear();
    if (paths.length > 0) await onSave(paths);
  };
  watcher.on("all", (event, path) => {
    if (event === "addDir") return;
    changed.add(path);
    clearTimeout(timer);
    timer = setTimeout(() => {
      running = running.then(flush);
    }, SETTLE_MS);
  });
  // With nothing to watch, as for a shipped game alone, the watcher never says that it is ready.
  if (roots.length > 0) await once(watcher, "ready");
  watcher.on("error", (error) => console.error(`Warning: some saves may be missed: ${error}`));
  return {
    add: (paths) => void watcher.add([...paths]),
    async close() {
      clearTimeout(timer);
      await watcher.close();
    },
  };
}
