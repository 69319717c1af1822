import type { HostRecord } from "../../sim/host-record.ts";
import { isRecord } from "../../wire/layout.ts";
import { type Coder, Decoder, type Model, NUMBER_SLOTS } from "../../wire/range-coder.ts";

const KINDS = ["null", "false", "true", "text", "fraction", "double", "list", "object"] as const;
type Kind = (typeof KINDS)[number];

const MOST_PLACES = 2048;
const MOST_VALUES_A_TICK = 1 << 19;
const MOST_INNER = 128;
const MOST_KEYS = 1024;
const DEEPEST = 32;
/** A `fraction` is a 32-bit integer over a power of two up to this, as most quantised numbers are. */
const MOST_HALVINGS = 20;

const FLAG = { same: 0, sameKind: 1, sameShape: 2, sameScale: 3, near: 4 } as const;
const NUMBER = { size: 8, value: 8 + NUMBER_SLOTS } as const;

/** One place in one sort of record, such as the third word of a seat's input, with what was last there. */
class Place {
  readonly model: Model = new Uint16Array(NUMBER.value + NUMBER_SLOTS);
  /** By an item's index, or a key's. */
  readonly inner: Place[] = [];
  kind: Kind = "null";
  /** The last value that was neither a list nor an object. */
  plain: unknown = null;
  keys: readonly string[] = [];
  length = 0;
  halvings = 0;
}

function isWhole(value: number, halvings: number): boolean {
  const scaled = value * (1 << halvings);
  return Object.is(scaled | 0, scaled);
}

function halvingsFor(value: number): number {
  for (let halvings = 0; halvings <= MOST_HALVINGS; halvings++) if (isWhole(value, halvings)) return halvings;
  return -1;
}

function hasKeys(given: Readonly<Record<string, unknown>>, keys: readonly string[]): boolean {
  let count = 0;
  for (const key in given) if (given[key] !== undefined && key !== keys[count++]) return false;
  return count === keys.length;
}

function kindOf(value: unknown): Kind {
  if (typeof value === "number") return halvingsFor(value) < 0 ? "double" : "fraction";
  if (typeof value === "boolean") return value ? "true" : "false";
  if (typeof value === "string") return "text";
  return Array.isArray(value) ? "list" : isRecord(value) ? "object" : "null";
}

/** Records of one topic tend to be alike. */
function topicOf(record: HostRecord): string | number {
  if (record.type === "input") return record.seat;
  return record.type !== "join" && "name" in record ? record.name : record.type;
}

const double = new DataView(new ArrayBuffer(8));

/** Writes or reads the host records of one stretch. They are coded as JSON values, so it knows no kind of record. */
export class RecordCoder {
  /** The tick that was coded last. */
  tick = 0;
  private readonly coder: Coder;
  /** A writer is spared building what it was given. */
  private readonly isReading: boolean;
  private readonly model: Model = new Uint16Array(NUMBER_SLOTS * 3);
  private readonly root = new Place();
  private readonly topics = new Map<string | number, number>();
  private places = 0;
  private valuesLeft = 0;

  constructor(coder: Coder) {
    this.coder = coder;
    this.isReading = coder instanceof Decoder;
  }

  /** Writes one tick that was run, or with no arguments reads one. What is read has yet to be checked. */
  code(tick = 0, records: readonly HostRecord[] = []): unknown[] {
    const { coder, model, topics } = this;
    const coded: unknown[] = [];
    this.valuesLeft = MOST_VALUES_A_TICK;
    if (coder.flag(model, 0, tick === this.tick + 1)) this.tick++;
    else this.tick += coder.unsigned(model, NUMBER_SLOTS, tick - this.tick);
    for (let index = 0; coder.flag(model, 1 + Math.min(index, 7), index < records.length); index++) {
      const record = records[index];
      const topic = record ? topicOf(record) : "";
      if (!topics.has(topic)) topics.set(topic, topics.size);
      const number = coder.unsigned(model, NUMBER_SLOTS * 2, topics.get(topic) ?? 0);
      coded.push(this.value(this.placeIn(this.root, number), record, 0));
    }
    return coded;
  }

  private placeIn(outer: Place, index: number): Place {
    const at = Math.min(index, MOST_INNER - 1);
    const known = outer.inner[at];
    if (known || this.places === MOST_PLACES) return known ?? this.root;
    const place = new Place();
    this.places++;
    outer.inner[at] = place;
    return place;
  }

  private value(place: Place, value: unknown, depth: number): unknown {
    const { coder } = this;
    const { model } = place;
    if (depth > DEEPEST || --this.valuesLeft < 0) coder.refuse("a tick's records are too large");
    if (coder.flag(model, FLAG.same, Object.is(value, place.plain))) return place.plain;
    const kind = kindOf(value);
    if (!coder.flag(model, FLAG.sameKind, kind === place.kind)) {
      place.kind = KINDS[coder.bits(3, KINDS.indexOf(kind))] ?? "null";
    }
    if (place.kind === "list") return this.list(place, Array.isArray(value) ? value : [], depth + 1);
    if (place.kind === "object") return this.object(place, isRecord(value) ? value : {}, depth + 1);
    if (place.kind === "text")
      place.plain = coder.text(model, NUMBER.value, typeof value === "string" ? value : "");
    else if (place.kind === "fraction")
      place.plain = this.fraction(place, typeof value === "number" ? value : 0);
    else if (place.kind === "double") place.plain = this.double(typeof value === "number" ? value : 0);
    else place.plain = place.kind === "null" ? null : place.kind === "true";
    return place.plain;
  }

  private double(value: number): number {
    double.setFloat64(0, value);
    for (const at of [0, 4]) double.setUint32(at, this.coder.bits(32, double.getUint32(at)));
    return double.getFloat64(0);
  }

  private fraction(place: Place, value: number): number {
    const { coder } = this;
    const { model, plain } = place;
    if (!coder.flag(model, FLAG.sameScale, isWhole(value, place.halvings))) {
      place.halvings = coder.atMost(MOST_HALVINGS, "a scale", model, NUMBER.size, halvingsFor(value));
    }
    const scale = 1 << place.halvings;
    const whole = value * scale;
    const last = typeof plain === "number" ? (plain * scale) | 0 : 0;
    const base = coder.flag(model, FLAG.near, Math.abs(whole - last) * 4 < Math.abs(whole)) ? last : 0;
    return ((base + coder.signed(model, NUMBER.value, (whole - base) | 0)) | 0) / scale;
  }

  private list(place: Place, items: readonly unknown[], depth: number): readonly unknown[] {
    const { coder } = this;
    if (!coder.flag(place.model, FLAG.sameShape, items.length === place.length)) {
      place.length = coder.atMost(this.valuesLeft, "a list's length", place.model, NUMBER.size, items.length);
    }
    const read: unknown[] | undefined = this.isReading ? [] : undefined;
    for (let index = 0, { length } = place; index < length; index++) {
      const item = this.value(this.placeIn(place, index), items[index], depth);
      read?.push(item);
    }
    return read ?? items;
  }

  private object(place: Place, given: Readonly<Record<string, unknown>>, depth: number): object {
    const { coder } = this;
    const { model } = place;
    if (!coder.flag(model, FLAG.sameShape, hasKeys(given, place.keys))) {
      const keys = Object.keys(given).filter((key) => given[key] !== undefined);
      const length = coder.atMost(MOST_KEYS, "an object's size", model, NUMBER.size, keys.length);
      place.keys = Array.from({ length }, (_, at) => coder.text(model, NUMBER.value, keys[at] ?? ""));
    }
    const read: [string, unknown][] | undefined = this.isReading ? [] : undefined;
    let index = 0;
    for (const key of place.keys) {
      const value = this.value(this.placeIn(place, index++), given[key], depth);
      read?.push([key, value]);
    }
    return read ? Object.fromEntries(read) : given;
  }
}
