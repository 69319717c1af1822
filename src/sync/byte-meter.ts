import type { AnyComponent } from "../sim/component.ts";

/** Counts the bits of the snapshots that a client reads, by what they told it. */
export class ByteMeter {
  snapshots = 0;
  /** Of whole snapshots. */
  bits = 0;
  /** By component, its own flags included, and by `component.field`. */
  readonly shares = new Map<string, number>();

  add(name: string, bits: number): void {
    this.shares.set(name, (this.shares.get(name) ?? 0) + bits);
  }

  addLane(component: AnyComponent, lane: number, bits: number): void {
    const member = component.layout.members.findLast(({ offset }) => offset <= lane);
    if (member) this.add(member.name, bits);
  }
}
