import type { AnyComponent } from "../sim/component.ts";

/** Counts the bits of the snapshots that a client reads, by what they told it. Fractions of a bit even out. */
export class ByteMeter {
  snapshots = 0;
  /** Of whole snapshots. */
  bits = 0;
  /** By component, its own flags included, and by `component.field`. */
  readonly shares = new Map<string, number>();

  addSnapshot(bits: number): void {
    this.snapshots++;
    this.bits += bits;
  }

  addRow(component: AnyComponent | undefined, bits: number): void {
    if (component) this.add(component.name, bits);
  }

  addLane(component: AnyComponent | undefined, lane: number, bits: number): void {
    const member = component?.layout.members.findLast(({ offset }) => offset <= lane);
    if (member) this.add(member.name, bits);
  }

  private add(name: string, bits: number): void {
    this.shares.set(name, (this.shares.get(name) ?? 0) + bits);
  }
}
