import * as z from "zod/mini";
import { keep, kept } from "../storage.ts";

const MOST_LINES = 100;

/** The lines that were typed into a game's console, which the browser remembers. */
export class History {
  private readonly key: string;
  private lines: string[];
  /** How far back the line being shown is. At 0 it is the one that was being typed. */
  private depth = 0;
  private draft = "";

  constructor(game: string) {
    this.key = `console/${game}`;
    this.lines = z.array(z.string()).safeParse(kept("localStorage", this.key)).data ?? [];
  }

  add(line: string): void {
    this.depth = 0;
    this.lines = [...this.lines.filter((other) => other !== line), line].slice(-MOST_LINES);
    keep("localStorage", this.key, this.lines);
  }

  /** The line that is `steps` further back than `current`, which is the one being shown. */
  step(steps: number, current: string): string {
    if (this.depth === 0) this.draft = current;
    this.depth = Math.max(0, Math.min(this.lines.length, this.depth + steps));
    return this.lines[this.lines.length - this.depth] ?? this.draft;
  }
}
