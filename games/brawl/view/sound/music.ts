import type { Assets } from "trifulca";
import { readTune, type Tune } from "trifulca/client";
import type { Stage } from "../../rules/index.ts";
import { messageOf } from "../../rules/message-of.ts";
import { BAND } from "./band.ts";

/** The content's tunes. Each is fetched when first asked for, and is undefined until it comes, or for good if broken. */
export class Music {
  private readonly tunes = new Map<string, Tune | undefined>();

  /** `report` is told once of each tune that cannot be read. */
  constructor(
    private readonly assets: Assets,
    private readonly report: (problem: string) => void,
  ) {}

  /** For the title and set-up, and for a stage that has no tune of its own. */
  theme(): Tune | undefined {
    return this.tuneAt("music/theme.json");
  }

  fanfare(): Tune | undefined {
    return this.tuneAt("music/fanfare.json");
  }

  of({ folder }: Pick<Stage, "folder">): Tune | undefined {
    const path = `${folder}/music.json`;
    return this.assets.paths.includes(path) ? this.tuneAt(path) : this.theme();
  }

  /** These files have changed, and are read again when they are next asked for. */
  forget(paths: readonly string[]): void {
    for (const path of paths) this.tunes.delete(path);
  }

  private tuneAt(path: string): Tune | undefined {
    if (!this.tunes.has(path)) {
      this.tunes.set(path, undefined);
      void this.fetch(path);
    }
    return this.tunes.get(path);
  }

  private async fetch(path: string): Promise<void> {
    try {
      this.tunes.set(path, readTune(await this.assets.json(path), path, BAND));
    } catch (error) {
      console.warn(error);
      const [cause] = messageOf(error).split("\n");
      this.report(`No music. ${cause}`);
    }
  }
}
