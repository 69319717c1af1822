import { type Field, type Motion, refusal, type Words } from "./field.ts";
import { isRecord } from "./layout.ts";
import { dot, invert, multiply, NO_ROTATION, type Quaternion, slerp } from "./rotation.ts";

/** A rotation, kept as its three smallest parts of `bits` each. Views see it turn by slerp. */
export function quaternion(bits = 11): Field<Quaternion> {
  if (!Number.isInteger(bits) || bits < 4 || bits > 24) {
    throw new Error(`quaternion(${bits}) needs 4 to 24 bits`);
  }
  const limit = (1 << (bits - 1)) - 1;
  // Only the largest part of a unit quaternion can pass 1/√2.
  const scale = limit * Math.SQRT2;

  function unpack(words: Words, at: number): Quaternion {
    const left = words[at] ?? 0;
    const a = (words[at + 1] ?? 0) / scale;
    const b = (words[at + 2] ?? 0) / scale;
    const c = (words[at + 3] ?? 0) / scale;
    const largest = Math.sqrt(Math.max(0, 1 - (a * a + b * b + c * c)));
    if (left < 1) return { x: a, y: b, z: c, w: largest };
    if (left < 2) return { x: largest, y: b, z: c, w: a };
    return left < 3 ? { x: b, y: largest, z: c, w: a } : { x: b, y: c, z: largest, w: a };
  }

  /** The first word says which of w, x, y and z is left out. With w first, four words of zero are no rotation. */
  function pack(words: Words, at: number, value: Quaternion, isWhole = false): void {
    const { w, x, y, z } = value;
    const size = Math.max(Math.abs(w), Math.abs(x), Math.abs(y), Math.abs(z));
    const left = Math.abs(w) === size ? 0 : Math.abs(x) === size ? 1 : Math.abs(y) === size ? 2 : 3;
    const largest = left === 0 ? w : left === 1 ? x : left === 2 ? y : z;
    const factor = (Math.sign(largest) * scale) / Math.sqrt(dot(value, value));
    const a = (left < 1 ? x : w) * factor;
    const b = (left < 2 ? y : x) * factor;
    const c = (left < 3 ? z : y) * factor;
    words[at] = left;
    words[at + 1] = isWhole ? Math.round(a) : a;
    words[at + 2] = isWhole ? Math.round(b) : b;
    words[at + 3] = isWhole ? Math.round(c) : c;
  }

  const motion: Motion = {
    blend: (out, at, earlier, earlierAt, weight) =>
      pack(out, at, slerp(unpack(out, at), unpack(earlier, earlierAt), weight)),
    subtract: (out, at, actual, actualAt) =>
      pack(out, at, multiply(unpack(out, at), invert(unpack(actual, actualAt)))),
    nudge: (out, at, error, errorAt, weight) =>
      pack(out, at, multiply(slerp(NO_ROTATION, unpack(error, errorAt), weight), unpack(out, at))),
  };
  const isRotation = (value: Quaternion): boolean =>
    dot(value, value) > 1e-12 && Number.isFinite(dot(value, value));
  const part = { min: -limit, max: limit, change: "glides" } as const;

  return {
    shape: { kind: "quaternion", bits },
    lanes: [{ min: 0, max: 3, change: "jumps" }, part, part, part],
    motions: [[0, motion]],
    initial: NO_ROTATION,
    read: (store, at) => unpack(store.words, at),
    write(store, at, value, name) {
      const fits = isRotation(value);
      if (!fits) store.misfit(name, value);
      pack(store.words, at, fits ? value : NO_ROTATION, true);
    },
    parse(value, path) {
      const { x, y, z, w } = isRecord(value) ? value : {};
      if (typeof x === "number" && typeof y === "number" && typeof z === "number" && typeof w === "number") {
        if (isRotation({ x, y, z, w })) return { x, y, z, w };
      }
      throw refusal(path, value, "a rotation { x, y, z, w }");
    },
  };
}
