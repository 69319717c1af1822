import type { Document } from "@gltf-transform/core";

/** What `trifulca import` gives a game's importer. */
export interface ImportRequest {
  /** The model, as `readModel` gives it. It is the importer's to change. */
  readonly document: Document;
  /** The file as the user named it, to begin an error with. */
  readonly file: string;
  /** The new folder's name: up to 32 of `a-z`, `0-9`, `_` and `-`. */
  readonly id: string;
  /** A name for players, of up to 32 characters. */
  readonly title: string;
  /** Each `--option KEY=VALUE`. The keys are among the importer's `options`. */
  readonly options: Readonly<Record<string, string>>;
  /** Adds a sentence to the report: something that was guessed, changed or left out. */
  note(sentence: string): void;
}

/** The new folder's files by their paths in it. */
export type Imported = Readonly<Record<string, Uint8Array | string>>;

/** Makes one kind of a game's content from a model. */
export interface Importer {
  /** The top folder of the content that holds this kind, such as `fighters`. */
  readonly folder: string;
  /** The keys that `--option` may have. */
  readonly options: readonly string[];
  /** Throws a plain `Error` for a model that it cannot use. It writes nothing itself. */
  run(request: ImportRequest): Promise<Imported>;
}
