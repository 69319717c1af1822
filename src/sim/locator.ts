import type { Words } from "../wire/field.ts";
import { fixed } from "../wire/number-fields.ts";
import { type AnyComponent, declareComponent } from "./component.ts";
import type { State } from "./state.ts";

const coordinate = fixed(-8e6, 8e6, 1 / 256, { smooth: false });

/** Where an effect happened, for one that has no `x` and `y` of its own. */
export const Place = declareComponent("$place", { x: coordinate, y: coordinate }, "none");

/** By slot. */
interface Places {
  readonly anchors: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
}

interface Axis {
  readonly offset: number;
  readonly perUnit: number;
}

function axisOf({ layout }: AnyComponent, key: string): Axis | undefined {
  const member = layout.members.find((each) => each.key === key);
  const perUnit = member?.field.perUnit;
  return member && perUnit !== undefined ? { offset: member.offset, perUnit } : undefined;
}

/** Reads the fields `x` and `y` of one component, in the game's units. */
export class Locator {
  readonly component: number;
  private readonly xAxis: Axis;
  private readonly yAxis: Axis;

  private constructor(component: number, xAxis: Axis, yAxis: Axis) {
    this.component = component;
    this.xAxis = xAxis;
    this.yAxis = yAxis;
  }

  /** Undefined unless the component has both fields, and they are numbers. */
  static of(component: AnyComponent, index: number): Locator | undefined {
    const [xAxis, yAxis] = [axisOf(component, "x"), axisOf(component, "y")];
    return xAxis && yAxis && new Locator(index, xAxis, yAxis);
  }

  x(state: State<Words>, slot: number): number {
    const { words, stride } = state.table(this.component);
    return (words[slot * stride + this.xAxis.offset] ?? 0) / this.xAxis.perUnit;
  }

  y(state: State<Words>, slot: number): number {
    const { words, stride } = state.table(this.component);
    return (words[slot * stride + this.yAxis.offset] ?? 0) / this.yAxis.perUnit;
  }

  /** Makes each entity that has the component its own anchor, and notes where it is. */
  locateAll(state: State, { anchors, x, y }: Places): void {
    const { component, xAxis, yAxis } = this;
    const { words, stride } = state.table(component);
    const { words: meta, stride: metaStride } = state.meta;
    const [maskAt, bit] = [state.schema.maskWordOf(component), state.schema.maskBitOf(component)];
    for (let slot = 1; slot < state.slotCount; slot++) {
      if (((meta[slot * metaStride + maskAt] ?? 0) & bit) === 0) continue;
      anchors[slot] = slot;
      x[slot] = (words[slot * stride + xAxis.offset] ?? 0) / xAxis.perUnit;
      y[slot] = (words[slot * stride + yAxis.offset] ?? 0) / yAxis.perUnit;
    }
  }

  shift(state: State<Float64Array>, slot: number, dx: number, dy: number): void {
    const { words, stride } = state.table(this.component);
    const [xAt, yAt] = [slot * stride + this.xAxis.offset, slot * stride + this.yAxis.offset];
    words[xAt] = (words[xAt] ?? 0) + dx * this.xAxis.perUnit;
    words[yAt] = (words[yAt] ?? 0) + dy * this.yAxis.perUnit;
  }
}
