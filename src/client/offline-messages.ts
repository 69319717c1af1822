/** What a page and the worker that hosts its offline match post to each other. */
import type { Ending } from "../transport/link.ts";

/** The page's first message. Every later one is a packet. */
export interface OfflineStart {
  /** Every content path, and the bytes of those that the rules read. */
  readonly paths: readonly string[];
  readonly files: ReadonlyMap<string, Uint8Array<ArrayBuffer>>;
  readonly names: readonly string[];
  readonly bots: number;
}

export type ToWorker = OfflineStart | Uint8Array;
export type FromWorker = Ending | Uint8Array;
