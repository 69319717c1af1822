import {
  type Field,
  type Fields,
  type Lane,
  type LooseStore,
  looseStore,
  refusal,
  type Store,
  type Values,
} from "./field.ts";
import { suggest } from "./suggest.ts";

export interface Member {
  readonly key: string;
  /** As errors name it: `body.x`. */
  readonly name: string;
  readonly offset: number;
  readonly field: Field<unknown>;
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Named fields laid end to end in a row of words. */
export class Layout<F extends Fields = Fields> {
  readonly members: readonly Member[];
  readonly lanes: readonly Lane[];
  readonly motions: Field<unknown>["motions"];
  readonly hasText: boolean;

  constructor(name: string, fields: F) {
    let offset = 0;
    this.members = Object.entries(fields).map(([key, field]) => {
      if (!Array.isArray(field?.lanes)) {
        throw new Error(`${name}.${key} is not a field; declare it with a call such as int(0, 9) or bool()`);
      }
      const member = { key, name: `${name}.${key}`, offset, field };
      offset += field.lanes.length;
      return member;
    });
    this.lanes = this.members.flatMap(({ field }) => field.lanes);
    this.motions = this.members.flatMap(({ field, offset }) =>
      field.motions.map(([inner, motion]) => [offset + inner, motion] as const),
    );
    this.hasText = this.lanes.some((lane) => lane.change === "text");
  }

  read(store: Store, at: number): Values<F> {
    return this.collect(({ field, offset }) => field.read(store, at + offset));
  }

  /** Writes every field: those missing from `values` take their initial value. */
  write(store: Store, at: number, values: Readonly<Record<string, unknown>>, name?: string): void {
    for (const member of this.members) {
      const { key, field, offset } = member;
      field.write(store, at + offset, values[key] ?? field.initial, name ?? member.name);
    }
  }

  /** A row of its own that holds `values`. With none, it is at rest. */
  loose(values: Readonly<Record<string, unknown>> = {}): LooseStore {
    const store = looseStore(this.lanes.length);
    this.write(store, 0, values);
    return store;
  }

  /** Checks values from a data file. Those left out take their initial value. */
  parse(values: unknown, path: string): Values<F> {
    if (!isRecord(values)) throw refusal(path, values, "an object");
    const keys = this.members.map(({ key }) => key);
    const unknown = Object.keys(values).find((key) => !keys.includes(key));
    if (unknown !== undefined)
      throw new Error(`${path} has no field "${unknown}"; ${suggest(unknown, keys)}`);
    return this.collect(({ key, field }) =>
      values[key] === undefined ? field.initial : field.parse(values[key], `${path}.${key}`),
    );
  }

  private collect(value: (member: Member) => unknown): Values<F> {
    const values: Record<string, unknown> = {};
    for (const member of this.members) values[member.key] = value(member);
    // The members were made from F, one for each of its keys.
    return values as Values<F>;
  }
}
