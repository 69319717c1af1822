import * as z from "zod/mini";
import { Refused } from "../refused.ts";

/** A node that has not renewed its card for this long is taken for dead. */
export const LEASE_MS = 8000;

/** How a node is doing. It opens rooms only while it is `ready`. */
export const Vitals = z.object({
  state: z.enum(["ready", "full", "draining"]),
  /** As `Rooms.load` gives it: 0 when idle, and 1 where it refuses new rooms. */
  load: z.number(),
  rooms: z.int(),
  clients: z.int(),
});
export type Vitals = z.infer<typeof Vitals>;

export const NodeCard = z.object({
  /** New with each start of a process. */
  id: z.string(),
  /** Where players reach it. It ends with a slash. */
  url: z.string(),
  ...Vitals.shape,
});
export type NodeCard = z.infer<typeof NodeCard>;

/** The live nodes. Its times are the hub's own, so the nodes' clocks need not agree. */
export interface Roll {
  readonly atMs: number;
  readonly nodes: readonly { readonly card: NodeCard; readonly renewedAtMs: number }[];
}

/** What the nodes share cannot be reached just now. Whatever was asked of it may or may not have been done. */
export class Away extends Refused {
  constructor() {
    super(503, "The servers have lost touch with each other. Matches go on; try again in a moment.");
  }
}

/**
 * What nodes share beyond the lobby: which of them are alive, which hosts each room, and a way to write to each.
 * Each call is atomic, one node's calls take effect in order, and any of them may throw `Away`.
 */
export interface Hub {
  /** `onReturn` hears that the hub can be reached again. Letters were missed, and it may have lost what it held. */
  listen(node: string, onLetter: (text: string) => void, onReturn: () => void): Promise<void>;
  /** Lists a node, and makes `rooms` its only claims. Resolves to those of them that another node holds. */
  enter(card: NodeCard, rooms: readonly string[]): Promise<string[]>;
  /** Drops the nodes whose lease has run out, with their claims, and renews this one if it is still listed. */
  renew(card: NodeCard): Promise<Roll>;
  /** Drops a node and its claims. */
  drop(node: string): Promise<void>;
  /** Resolves to the room's holder, who is `node` unless another was first. A node that is not listed gets nothing. */
  claim(room: string, node: string): Promise<string | undefined>;
  holderOf(room: string): Promise<string | undefined>;
  /** It does nothing to another node's claim. */
  release(room: string, node: string): Promise<void>;
  /** Resolves to whether the node was listening. */
  send(node: string, text: string): Promise<boolean>;
}
