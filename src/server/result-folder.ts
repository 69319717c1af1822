import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { readdir, readFile, rename, rm, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Logger } from "pino";
import { decodeResult, encodeResult } from "./result-file.ts";
import { flushToDisk } from "./store/flush-to-disk.ts";
import type { EndedMatch } from "./store/save-match.ts";
import { codeOf } from "./system-error.ts";

export const RESULTS_FOLDER = "waiting-results";
/** A file that is still unfinished after this long has lost its writer. */
const LONGEST_WRITE_MS = 10_000;

function unlessGone(error: unknown): undefined {
  if (codeOf(error) === "ENOENT") return undefined;
  throw error;
}

/**
 * The results that are not yet known to be in the store, one file each.
 * Servers may share the folder, so any file may be gone at any time: another has then stored it.
 */
export class ResultFolder {
  readonly path: string;
  private readonly log: Logger;
  private readonly tooNew = new Set<string>();

  constructor(dataFolder: string, log: Logger) {
    this.path = join(resolve(dataFolder), RESULTS_FOLDER);
    this.log = log;
  }

  /**
   * Returns the file's path, if it could be written. From then on the result outlasts this process. That is why it
   * blocks: players hear of a result later in the same tick. It does not wait for the disk; `flush` does.
   */
  put(match: EndedMatch): string | undefined {
    const file = join(this.path, `${String(match.endedAtMs).padStart(15, "0")}-${match.id}.result`);
    try {
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
      try {
        writeFileSync(`${file}.part`, encodeResult(match), { mode: 0o600 });
        renameSync(`${file}.part`, file);
      } catch (error) {
        rmSync(`${file}.part`, { force: true });
        throw error;
      }
      return file;
    } catch (error) {
      this.log.error({ err: error, match: match.id }, "a result could not be put on disk");
      return undefined;
    }
  }

  /** After this, the file outlasts a power cut too. It never rejects. */
  async flush(file: string): Promise<void> {
    await Promise.all([file, dirname(file)].map(flushToDisk))
      .catch(unlessGone)
      .catch((error: unknown) => this.log.error({ err: error, file }, "a result could not be put on disk"));
  }

  /** Oldest first. */
  async list(): Promise<string[]> {
    const files: string[] = [];
    for (const name of ((await readdir(this.path).catch(unlessGone)) ?? []).sort()) {
      const file = join(this.path, name);
      if (name.endsWith(".result") && !this.tooNew.has(file)) files.push(file);
      if (!name.endsWith(".result.part") || this.tooNew.has(file)) continue;
      const found = await stat(file).catch(unlessGone);
      if (found && Date.now() - found.mtimeMs > LONGEST_WRITE_MS) files.push(file);
    }
    return files;
  }

  /** A file that gives no result is reported, and is not listed again. */
  async read(file: string): Promise<EndedMatch | undefined> {
    const bytes = await readFile(file).catch(unlessGone);
    if (!bytes) return undefined;
    const { status, match } = decodeResult(bytes);
    if (status === "replay lost")
      this.log.error({ file }, "a waiting result is whole, but its replay is damaged");
    if (status === "newer") {
      this.tooNew.add(file);
      this.log.error({ file }, "a waiting result is from a newer release, and is left for it");
    }
    if (status === "damaged") {
      await rename(file, `${file}.damaged`).catch(unlessGone);
      this.log.error({ file: `${file}.damaged` }, "a waiting result is damaged, and was set aside");
    }
    return match;
  }

  async remove(file: string): Promise<void> {
    await rm(file, { force: true });
  }
}
