import type { HostRecord } from "../../sim/host-record.ts";
import { isRecord } from "../../wire/layout.ts";
import { type Coder, type Model, NUMBER_SLOTS } from "./coder.ts";

const KINDS = ["null", "false", "true", "text", "fraction", "double", "list", "object"] as const;
type Kind = (typeof KINDS)[number];

const MOST_PLACES = 2048;
const MOST_VALUES_A_TICK = 1 << 19;
const MOST_KEYS = 1024;
const DEEPEST = 32;
/** A `fraction` is a 32-bit integer over a power of two up to this, as most quantised numbers are. */
const MOST_HALVINGS = 20;

const FLAG = { sameKind: 0, same: 1, sameScale: 2, near: 3 } as const;
const NUMBER = { size: 4, value: 4 + NUMBER_SLOTS } as const;

/** One place in one sort of record, such as the third word of a seat's input, with what was last there. */
class Place {
  readonly model: Model = new Uint16Array(NUMBER.value + NUMBER_SLOTS);
  readonly inner = new Map<string | number, Place>();
  kind: Kind = "null";
  keys: readonly string[] = [];
  text = "";
  number = 0;
  halvings = 0;
}

function halvingsFor(value: number, least: number): number {
  for (let halvings = least; halvings <= MOST_HALVINGS; halvings++) {
    const whole = value * (1 << halvings);
    if (Object.is(whole | 0, whole)) return halvings;
  }
  return -1;
}

function kindOf(value: unknown): Kind {
  if (typeof value === "number") return halvingsFor(value, 0) < 0 ? "double" : "fraction";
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
  private readonly model: Model = new Uint16Array(NUMBER_SLOTS * 3);
  private readonly root = new Place();
  private readonly topics = new Map<string | number, number>();
  private places = 0;
  private valuesLeft = 0;

  constructor(coder: Coder) {
    this.coder = coder;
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

  private placeIn(outer: Place, key: string | number): Place {
    const known = outer.inner.get(key);
    if (known || this.places === MOST_PLACES) return known ?? this.root;
    const place = new Place();
    this.places++;
    outer.inner.set(key, place);
    return place;
  }

  private value(place: Place, value: unknown, depth: number): unknown {
    const { coder } = this;
    const { model } = place;
    if (depth > DEEPEST || --this.valuesLeft < 0) coder.refuse("a tick's records are too large");
    const kind = kindOf(value);
    if (!coder.flag(model, FLAG.sameKind, kind === place.kind)) {
      place.kind = KINDS[coder.bits(3, KINDS.indexOf(kind))] ?? "null";
    }
    switch (place.kind) {
      case "text":
        if (!coder.flag(model, FLAG.same, value === place.text)) {
          place.text = coder.text(model, NUMBER.value, typeof value === "string" ? value : "");
        }
        return place.text;
      case "fraction":
      case "double":
        if (!coder.flag(model, FLAG.same, Object.is(value, place.number))) {
          place.number = this.number(place, typeof value === "number" ? value : 0);
        }
        return place.number;
      case "list":
        return this.list(place, Array.isArray(value) ? value : [], depth + 1);
      case "object":
        return this.object(place, isRecord(value) ? value : {}, depth + 1);
      default:
        return place.kind === "null" ? null : place.kind === "true";
    }
  }

  private number(place: Place, value: number): number {
    const { coder } = this;
    const { model } = place;
    if (place.kind === "double") {
      double.setFloat64(0, value);
      for (const at of [0, 4]) double.setUint32(at, coder.bits(32, double.getUint32(at)));
      return double.getFloat64(0);
    }
    const finer = halvingsFor(value, place.halvings);
    if (!coder.flag(model, FLAG.sameScale, finer === place.halvings)) {
      place.halvings = coder.atMost(MOST_HALVINGS, "a scale", model, NUMBER.size, halvingsFor(value, 0));
    }
    const scale = 1 << place.halvings;
    const whole = value * scale;
    const last = (place.number * scale) | 0;
    const base = coder.flag(model, FLAG.near, Math.abs(whole - last) * 4 < Math.abs(whole)) ? last : 0;
    return ((base + coder.signed(model, NUMBER.value, (whole - base) | 0)) | 0) / scale;
  }

  private list(place: Place, items: readonly unknown[], depth: number): unknown[] {
    const length = this.coder.atMost(this.valuesLeft, "a list", place.model, NUMBER.size, items.length);
    const coded: unknown[] = [];
    for (let index = 0; index < length; index++) {
      coded.push(this.value(this.placeIn(place, Math.min(index, 63)), items[index], depth));
    }
    return coded;
  }

  private object(place: Place, given: Readonly<Record<string, unknown>>, depth: number): object {
    const { coder } = this;
    const { model } = place;
    const keys = Object.keys(given).filter((key) => given[key] !== undefined);
    const isSame = keys.length === place.keys.length && keys.every((key, at) => key === place.keys[at]);
    if (!coder.flag(model, FLAG.same, isSame)) {
      const length = coder.atMost(MOST_KEYS, "an object", model, NUMBER.size, keys.length);
      place.keys = Array.from({ length }, (_, at) => coder.text(model, NUMBER.value, keys[at] ?? ""));
    }
    return Object.fromEntries(
      place.keys.map((key) => [key, this.value(this.placeIn(place, key), given[key], depth)]),
    );
  }
}
