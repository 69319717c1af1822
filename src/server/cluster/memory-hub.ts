import { type Hub, LEASE_MS, type NodeCard, type Roll } from "./hub.ts";

/** The hub of a server that is on its own. */
export class MemoryHub implements Hub {
  private readonly nodes = new Map<string, Roll["nodes"][number]>();
  private readonly claims = new Map<string, string>();
  private readonly listeners = new Map<string, (text: string) => void>();

  async listen(node: string, onLetter: (text: string) => void): Promise<void> {
    this.listeners.set(node, onLetter);
  }

  async enter(card: NodeCard, rooms: readonly string[]): Promise<string[]> {
    this.forget(card.id);
    this.nodes.set(card.id, { card, renewedAtMs: performance.now() });
    return rooms.filter((room) => this.take(room, card.id) !== card.id);
  }

  async renew(card: NodeCard): Promise<Roll> {
    const atMs = performance.now();
    if (this.nodes.has(card.id)) this.nodes.set(card.id, { card, renewedAtMs: atMs });
    for (const [id, { renewedAtMs }] of this.nodes) if (atMs - renewedAtMs >= LEASE_MS) this.forget(id);
    return { atMs, nodes: [...this.nodes.values()] };
  }

  async drop(node: string): Promise<void> {
    this.forget(node);
  }

  async claim(room: string, node: string): Promise<string | undefined> {
    return this.take(room, node);
  }

  async holderOf(room: string): Promise<string | undefined> {
    return this.claims.get(room);
  }

  async release(room: string, node: string): Promise<void> {
    if (this.claims.get(room) === node) this.claims.delete(room);
  }

  async send(node: string, text: string): Promise<boolean> {
    this.listeners.get(node)?.(text);
    return this.listeners.has(node);
  }

  private take(room: string, node: string): string | undefined {
    if (this.nodes.has(node) && !this.claims.has(room)) this.claims.set(room, node);
    return this.claims.get(room);
  }

  private forget(node: string): void {
    this.nodes.delete(node);
    for (const [room, holder] of this.claims) if (holder === node) this.claims.delete(room);
  }
}
