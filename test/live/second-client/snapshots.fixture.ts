// "Snapshots" in docs/protocol.md. An entity is its `meta` words, and `rows` by the component's index.
import { readCodedRow } from "./coded-rows.fixture.ts";
import { hashState } from "./hashes.fixture.ts";
import { Stream } from "./stream.fixture.ts";

const KEPT_TICKS = 240;

const has = (meta, component) => (meta[5 + Math.floor(component / 30)] >> (component % 30)) & 1;

function readNames(stream, before = []) {
  const names = before.flatMap(({ name, again }) =>
    stream.yes("again", again) ? { name, again: true } : [],
  );
  for (let left = stream.count("names"), name = -1; left > 0; left--) {
    name += 1 + stream.count("gap");
    names.push({ name, again: false });
  }
  return names.sort((one, other) => one.name - other.name);
}

/** The snapshots of one match. */
export class Snapshots {
  kept = new Map();
  stringIds = new Map();
  newest;

  constructor(wire, counts) {
    if (wire.filtered) throw new Error("this client does not play games that filter");
    this.wire = wire;
    this.counts = counts;
  }

  read(reader, tick) {
    const a = this.before(tick, reader.ue(2));
    const lessons = a && reader.flag() ? a : {};
    const [odds, recent] = [new Map(lessons.odds), new Map(lessons.recent)];
    const strings = this.readStrings(reader);
    const stream = new Stream(reader, odds);
    const usual = { a, b: a && this.before(a.tick, stream.count("usual age")) };
    stream.yes("mixed");
    const names = readNames(stream, lessons.names);
    const entities = new Map(a ? this.newest.entities : []);
    for (const { name, again } of names) {
      const entity = this.readEntity({ stream, strings, recent, tick }, name, again, usual);
      if (entity) entities.set(name, entity);
      else entities.delete(name);
    }
    this.newest = { tick, entities, odds, recent, names };
    if (stream.yes("hashed"))
      this.counts[stream.plain(32) === hashState(this.newest) ? "matched" : "differed"]++;
    this.kept.set(tick, this.newest);
    for (const old of this.kept.keys()) if (old < tick - KEPT_TICKS) this.kept.delete(old);
  }

  before(tick, age) {
    if (age === 0) return undefined;
    if (!this.kept.has(tick - age)) throw new Error(`tick ${tick} needs the missing tick ${tick - age}`);
    return this.kept.get(tick - age);
  }

  readStrings(reader) {
    const strings = [];
    while (reader.flag()) {
      const id = reader.u(8);
      if (reader.flag()) this.stringIds.set(id, reader.text());
      if (!this.stringIds.has(id)) throw new Error(`string ${id} was never defined`);
      strings.push(this.stringIds.get(id));
    }
    return strings;
  }

  readEntity(pass, slot, again, usual) {
    const { stream, tick } = pass;
    let { a, b } = usual;
    let isReshaped = stream.yes("unusual", again);
    if (isReshaped && stream.yes("absent", again)) return undefined;
    if (isReshaped && stream.yes("own baselines")) {
      a = this.before(tick, stream.count("own age"));
      b = a && this.before(a.tick, stream.count("own age"));
      isReshaped = !a || stream.yes("reshaped");
    }
    const [newer, older] = [a, b].map((baseline) => baseline?.entities.get(slot));
    const meta = isReshaped
      ? readCodedRow(pass, "meta", this.wire.metaLanes, { a: newer && { words: newer.meta } }).words
      : newer.meta;
    const reach = b && (tick - a.tick) / (a.tick - b.tick);
    const rows = new Map();
    for (const [index, { replicated, lanes }] of this.wire.components.entries()) {
      if (!has(meta, index) || !replicated || lanes.length === 0) continue;
      const elder = older?.meta[0] === meta[0] ? older.rows.get(index) : undefined;
      rows.set(index, readCodedRow(pass, index, lanes, { a: newer?.rows.get(index), b: elder, reach }));
    }
    return { meta, rows };
  }

  /** A field's string or first word in the newest snapshot. */
  value(slot, componentName, fieldName) {
    const component = this.wire.components.findIndex(({ name }) => name === componentName);
    const { lane } = this.wire.components[component].fields.find(({ name }) => name === fieldName);
    const row = this.newest?.entities.get(slot)?.rows.get(component);
    return row?.strings[lane] ?? row?.words[lane];
  }
}
