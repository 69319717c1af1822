import { parseJson } from "../../assets/assets.ts";
import { editJson, type JsonPath } from "../../assets/json-edit.ts";
import type { DiskFile, SaveRequest } from "../../protocol/edits.ts";

/** A value for a place in the file. Undefined removes what is there. */
export type JsonChange = readonly [path: JsonPath, value: unknown];

export interface Disk {
  read(): Promise<DiskFile>;
  write(request: SaveRequest): Promise<DiskFile>;
}

/** A JSON file that is being edited. It is kept as text, so that its comments and layout last. */
export class JsonDraft {
  /** Hears of every change, by an edit or on disk. */
  onChange: () => void = () => {};
  private current: string;
  /** The file that the edits were made to, and the file as it was last seen. */
  private base: DiskFile;
  private newest: DiskFile;
  private undone: string[] = [];
  private done: string[] = [];
  private gesture: unknown;
  /** Reads and writes take turns, or a slow read could be taken for someone else's save. */
  private turn: Promise<unknown> = Promise.resolve();

  /** @internal */
  constructor(
    readonly path: string,
    private readonly disk: Disk,
    file: DiskFile,
  ) {
    this.current = file.text;
    this.base = file;
    this.newest = file;
  }

  get text(): string {
    return this.current;
  }

  /** It throws if the file on disk was not valid JSON. */
  get json(): unknown {
    return parseJson(this.current, this.path);
  }

  get isDirty(): boolean {
    return this.current !== this.base.text;
  }

  /** Whether the file has changed on disk under unsaved edits, which then cannot be saved. */
  get isOutdated(): boolean {
    return this.newest.hash !== this.base.hash;
  }

  /** False for a file of a built game or a pack. */
  get isWritable(): boolean {
    return this.newest.writable;
  }

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** What `json` would be after these changes, to check them first. */
  preview(changes: readonly JsonChange[]): unknown {
    return parseJson(this.textAfter(changes), this.path);
  }

  /** Edits in a row with the same `gesture`, such as those of one drag, are undone together. */
  edit(changes: readonly JsonChange[], gesture?: unknown): void {
    const text = this.textAfter(changes);
    if (text === this.current) return;
    if (gesture === undefined || gesture !== this.gesture) this.done.push(this.current);
    this.undone = [];
    this.show(text, gesture);
  }

  undo(): void {
    this.travel(this.done, this.undone);
  }

  redo(): void {
    this.travel(this.undone, this.done);
  }

  /** Drops the edits and their history, and takes the file as it is on disk. */
  revert(): void {
    this.base = this.newest;
    this.done = [];
    this.undone = [];
    this.show(this.base.text);
  }

  /** It rejects with a sentence for the maker, as when the file has changed on disk. */
  async save(): Promise<void> {
    try {
      await this.inTurn(async () => {
        this.base = await this.disk.write({ text: this.current, baseHash: this.base.hash });
        this.newest = this.base;
        this.show(this.current);
      });
    } catch (error) {
      await this.lookAgain().catch(() => {});
      throw error;
    }
  }

  /** @internal A draft with no unsaved edits follows the disk. */
  lookAgain(): Promise<void> {
    return this.inTurn(async () => {
      this.newest = await this.disk.read();
      if (this.isOutdated && !this.isDirty) this.revert();
      else this.onChange();
    });
  }

  private textAfter(changes: readonly JsonChange[]): string {
    return changes.reduce((text, [path, value]) => editJson(text, path, value), this.current);
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => {});
    return result;
  }

  private travel(from: string[], to: string[]): void {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.current);
    this.show(text);
  }

  private show(text: string, gesture?: unknown): void {
    this.current = text;
    this.gesture = gesture;
    this.onChange();
  }
}
