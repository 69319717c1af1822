import type { AnyComponent } from "./component.ts";

/** What each value of a whole-number field stands for, where the field is an index into a list in the content. */
export interface Legend {
  readonly component: AnyComponent;
  readonly field: string;
  readonly names: readonly string[];
  /** Limits it to entities in which another field has this name: as a string, a `oneOf`, or by its own legend. */
  readonly where?: readonly [field: string, name: string];
}
