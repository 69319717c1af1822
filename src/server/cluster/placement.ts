import type { NodeCard } from "./hub.ts";

/** What a room is taken to add to its node's load, until that node's own reading shows it. */
const NEW_ROOM_LOAD = 0.02;
const SHOWS_AFTER_MS = 2000;
/** Between nodes that are about as busy, the one with fewer rooms wins. */
const IDLE_ROOM_LOAD = 0.0005;

/** Ranks nodes for a new room. Their readings lag, so it counts in what it has sent to each: a burst is spread out. */
export class Placement {
  private readonly recent = new Map<string, { readonly rooms: number; readonly atMs: number }>();

  /** Those that are ready, with the least loaded first. */
  rank(nodes: readonly NodeCard[]): string[] {
    for (const node of this.recent.keys()) if (!nodes.some(({ id }) => id === node)) this.recent.delete(node);
    const weigh = ({ id, load, rooms }: NodeCard): number =>
      load + rooms * IDLE_ROOM_LOAD + this.recentRooms(id) * NEW_ROOM_LOAD;
    return nodes
      .filter(({ state }) => state === "ready")
      .map((node) => ({ id: node.id, weight: weigh(node) }))
      .sort((a, b) => a.weight - b.weight)
      .map(({ id }) => id);
  }

  add(node: string): void {
    this.recent.set(node, { rooms: this.recentRooms(node) + 1, atMs: performance.now() });
  }

  private recentRooms(node: string): number {
    const { rooms = 0, atMs = 0 } = this.recent.get(node) ?? {};
    return rooms * Math.exp((atMs - performance.now()) / SHOWS_AFTER_MS);
  }
}
