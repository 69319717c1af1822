import { randomUUID } from "node:crypto";
import { cpSync, existsSync, rmSync } from "node:fs";
import { join, sep } from "node:path";
import type { ServedGame } from "../../server/hosted-game.ts";
import { openMount } from "../../server/mounts.ts";
import { buildGame, buildWorkbench } from "../build-game.ts";
import { openBuiltGame } from "../built-game.ts";
import { findGameSource, type GameSource } from "../game-source.ts";
import { Libraries } from "../libraries.ts";
import { temporaryFolder } from "../temporary-folder.ts";

const CODE = /(?<!\.test)\.([cm]?[jt]s|jsx|tsx|css|json|glsl|wgsl|svg|png|webp)$/;

/** A game's folder under `dev`. Its code is built again only when that changes, and its content is a mount. */
export class SourceGame {
  readonly source: GameSource;
  private readonly scratch = temporaryFolder();
  /** What the server serves. Old scripts stay, since their names are their hashes and an open page may yet want one. */
  private readonly pageFolder = join(this.scratch, "page");
  private readonly libraries = new Libraries(this.pageFolder);
  private built: { readonly folder: string; readonly game: ServedGame } | undefined;

  constructor(folder: string) {
    this.source = findGameSource(folder);
  }

  /** Whether a save to this file can change the game. */
  uses(path: string): boolean {
    return this.isContent(path) || this.isCode(path);
  }

  /** The game as it is on disk, given the files that were saved since the last call. */
  async open(saved: readonly string[] = []): Promise<ServedGame> {
    const former = this.built?.game;
    if (this.built && saved.some((path) => this.isCode(path))) {
      rmSync(join(this.built.folder, "page"), { recursive: true, force: true });
      this.built = undefined;
    }
    this.built ??= await this.build(former);
    const { contentFolder } = this.source;
    return { ...this.built.game, mounts: existsSync(contentFolder) ? [await openMount(contentFolder)] : [] };
  }

  /** Makes the page of the last `open` the one that is served. */
  publish(): void {
    const page = this.built && join(this.built.folder, "page");
    if (!page || !existsSync(page)) return;
    cpSync(page, this.pageFolder, { recursive: true });
    rmSync(page, { recursive: true });
  }

  private async build(former: ServedGame | undefined): Promise<NonNullable<SourceGame["built"]>> {
    // Node keeps a module by its address, so each build needs a folder of its own.
    const build = randomUUID();
    const folder = join(this.scratch, build);
    await buildGame(this.source.folder, folder, { draft: this.libraries });
    const opened = await openBuiltGame(folder);
    const { version, pageFolder } = opened;
    // After a save to the view alone, the old rules go on with whatever they have cached.
    const { rules } = former?.version === version ? former : opened;
    // It is built when it is first opened, so that no save waits for it.
    let bench: Promise<string> | undefined;
    const workbench = this.source.workbench
      ? () => (bench ??= buildWorkbench(this.source, folder))
      : undefined;
    return { folder, game: { rules, version, build, workbench, pageFolder: pageFolder && this.pageFolder } };
  }

  private isContent(path: string): boolean {
    return `${path}${sep}`.startsWith(this.source.contentFolder + sep);
  }

  private isCode(path: string): boolean {
    return path.startsWith(this.source.folder + sep) && !this.isContent(path) && CODE.test(path);
  }
}
