/** What a page and the worker that hosts its offline match post to each other. */
import type { Opening } from "../room/setup.ts";
import type { Chosen } from "../sim/choice-form.ts";
import type { Ending } from "../transport/link.ts";

/** The page's first message. Under `dev` it comes again with newer content, which the running match then takes. */
export interface OfflineStart extends Opening {
  /** Every content path, and the bytes of those that the rules read. */
  readonly paths: readonly string[];
  readonly files: ReadonlyMap<string, Uint8Array<ArrayBuffer>>;
  readonly names: readonly string[];
  readonly picks: readonly Chosen[];
  readonly bots: number;
}

/** The others are packets, and whether the game is paused. */
export type ToWorker = OfflineStart | Uint8Array | boolean;
/** `ready` comes first, once the game has loaded. */
export type FromWorker = "ready" | Ending | Uint8Array;
