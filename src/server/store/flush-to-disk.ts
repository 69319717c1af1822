import { open } from "node:fs/promises";

/** Waits until a file, or a folder's list of files, would outlast a power cut. */
export async function flushToDisk(path: string): Promise<void> {
  // Windows flushes only what is open for writing, and no folder.
  const isWindows = process.platform === "win32";
  const handle = await open(path, isWindows ? "r+" : "r");
  try {
    if (!isWindows || (await handle.stat()).isFile()) await handle.sync();
  } finally {
    await handle.close();
  }
}
