import type { MoveFile } from "../rules/content/fighter-file.ts";
import type { FighterKind, Move, State } from "../rules/index.ts";
import type { Bone } from "./edited-fighter.ts";
import type { Patch } from "./hitbox-edits.ts";

/** A hitbox by its place in the list, or a throw's blow. */
export type Part = number | "throw";

/** The move on the bench, as every panel sees it. Changes with one `gesture` are undone together. */
export interface Editing {
  readonly kind: FighterKind;
  readonly state: State;
  readonly move: Move;
  readonly file: MoveFile;
  readonly tick: number;
  /** In that tick. */
  readonly bones: readonly Bone[];
  readonly selected: Part | undefined;
  readonly isPlaying: boolean;
  play(isPlaying: boolean): void;
  seek(tick: number): void;
  select(part: Part): void;
  /** These two say whether the rules took the change. */
  patch(part: Part, patch: Patch, gesture?: unknown): boolean;
  set(path: readonly string[], value: unknown, gesture?: unknown): boolean;
  add(): void;
  remove(): void;
}
