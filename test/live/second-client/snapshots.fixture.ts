// "Snapshots" in docs/protocol.md. An entity is its `meta` words, and `rows` by the component's index.
import { hashState } from "./hashes.fixture.ts";
import { readRow } from "./rows.fixture.ts";

const KEPT_TICKS = 240;

const has = (meta, component) => (meta[5 + Math.floor(component / 30)] >> (component % 30)) & 1;

function guessRow(lanes, component, slot, birth, tick, { a, b }) {
  const newer = a?.entities.get(slot)?.rows.get(component);
  if (!newer) return { words: lanes.map(() => 0), strings: {} };
  const elder = b?.entities.get(slot);
  const older = elder?.meta[0] === birth && elder.rows.get(component);
  if (!older) return newer;
  const reach = (tick - a.tick) / (a.tick - b.tick);
  const words = newer.words.map((word, index) => {
    const { change, min, max } = lanes[index];
    if (change !== "glides" || word === older.words[index]) return word;
    return Math.min(max, Math.max(min, word + Math.floor((word - older.words[index]) * reach + 0.5)));
  });
  return { words, strings: newer.strings };
}

/** The snapshots of one match. */
export class Snapshots {
  kept = new Map();
  stringIds = new Map();
  newest;

  constructor(wire, counts) {
    if (wire.reckons) throw new Error("this client does not play games that reckon");
    this.wire = wire;
    this.counts = counts;
  }

  read(reader, tick) {
    const shared = this.readBaselines(reader, tick);
    const entities = new Map(shared.a ? this.newest.entities : []);
    const mixed = reader.flag();
    for (let slot = -1; reader.flag(); ) {
      slot = (slot + 1 + reader.ue(0)) % 65_536;
      const baselines = mixed && reader.flag() ? this.readBaselines(reader, tick) : shared;
      const entity = this.readEntity(reader, slot, tick, baselines);
      if (entity) entities.set(slot, entity);
      else entities.delete(slot);
    }
    this.newest = { tick, entities };
    if (reader.flag()) this.counts[reader.u(32) === hashState(this.newest) ? "matched" : "differed"]++;
    this.kept.set(tick, this.newest);
    for (const old of this.kept.keys()) if (old < tick - KEPT_TICKS) this.kept.delete(old);
  }

  readBaselines(reader, tick) {
    const before = (later) => {
      const age = reader.ue(2);
      if (age === 0) return undefined;
      if (!this.kept.has(later - age)) throw new Error(`tick ${tick} needs the missing tick ${later - age}`);
      return this.kept.get(later - age);
    };
    const a = before(tick);
    return { a, b: a && before(a.tick) };
  }

  readEntity(reader, slot, tick, baselines) {
    const { metaLanes, components } = this.wire;
    let meta = baselines.a?.entities.get(slot)?.meta;
    if (reader.flag()) {
      if (!reader.flag()) return undefined;
      const words = meta ?? metaLanes.map((_, index) => (index === 0 ? tick : 0));
      meta = readRow(reader, metaLanes, { words }).words;
    }
    if (!meta) return undefined;
    const rows = new Map();
    for (const [component, { replicated, lanes }] of components.entries()) {
      if (!has(meta, component) || !replicated || lanes.length === 0) continue;
      const guess = guessRow(lanes, component, slot, meta[0], tick, baselines);
      rows.set(component, reader.flag() ? readRow(reader, lanes, guess, this.stringIds) : guess);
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
