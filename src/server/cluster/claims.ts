import { Away, type Hub } from "./hub.ts";

/** The rooms that one node holds the right to host. It keeps each for as long as anything here has a hold on it. */
export class Claims {
  private readonly node: string;
  private readonly hub: Hub;
  private readonly claims = new Map<
    string,
    { holds: number; readonly holder: Promise<string | undefined> }
  >();
  private readonly won = new Set<string>();

  constructor(node: string, hub: Hub) {
    this.node = node;
    this.hub = hub;
  }

  /** With those that are still being asked for. */
  get rooms(): string[] {
    return [...this.claims.keys()];
  }

  has(room: string): boolean {
    return this.won.has(room);
  }

  /** Resolves to the node that hosts a room. If that is this one, the caller has a hold, and must `letGo`. */
  async take(room: string): Promise<string> {
    const claim = this.claims.get(room) ?? { holds: 0, holder: this.hub.claim(room, this.node) };
    this.claims.set(room, claim);
    claim.holds++;
    let holder: string | undefined;
    try {
      holder = await claim.holder;
    } finally {
      if (holder === this.node) this.won.add(room);
      else this.letGo(room);
    }
    if (holder === undefined) throw new Away();
    return holder;
  }

  /** Adds a hold on a room that is held already. */
  hold(room: string): void {
    const claim = this.claims.get(room);
    if (claim) claim.holds++;
  }

  letGo(room: string): void {
    const claim = this.claims.get(room);
    if (!claim || --claim.holds > 0) return;
    this.claims.delete(room);
    this.won.delete(room);
    // If the hub is away, the node enters again once it is back, and with that gives up the claim.
    this.hub.release(room, this.node).catch(() => {});
  }
}
