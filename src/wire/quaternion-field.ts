import { type Field, type Motion, refusal, type Words } from "./field.ts";
import { isRecord } from "./layout.ts";
import { dot, invert, multiply, NO_ROTATION, type Quaternion, slerp } from "./rotation.ts";

/** With w first, four words of zero are no rotation. */
const PARTS = ["w", "x", "y", "z"] as const;

/** A rotation, kept as its three smallest parts of `bits` each. Views see it turn by slerp. */
export function quaternion(bits = 11): Field<Quaternion> {
  if (!Number.isInteger(bits) || bits < 4 || bits > 24) {
    throw new Error(`quaternion(${bits}) needs 4 to 24 bits`);
  }
  const limit = (1 << (bits - 1)) - 1;
  // Only the largest part of a unit quaternion can pass 1/√2.
  const scale = limit * Math.SQRT2;

  function unpack(words: Words, at: number): Quaternion {
    const parts = [1, 2, 3].map((offset) => (words[at + offset] ?? 0) / scale);
    const largest = Math.sqrt(Math.max(0, 1 - parts.reduce((sum, part) => sum + part * part, 0)));
    parts.splice(words[at] ?? 0, 0, largest);
    const [w = 1, x = 0, y = 0, z = 0] = parts;
    return { x, y, z, w };
  }

  function pack(words: Words, at: number, value: Quaternion, round = (word: number) => word): void {
    const largest = PARTS.reduce((best, part) =>
      Math.abs(value[part]) > Math.abs(value[best]) ? part : best,
    );
    const factor = (Math.sign(value[largest]) * scale) / Math.sqrt(dot(value, value));
    let next = at;
    words[next] = PARTS.indexOf(largest);
    for (const part of PARTS) if (part !== largest) words[++next] = round(value[part] * factor);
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
      if (!isRotation(value)) store.misfit(name, value);
      pack(store.words, at, isRotation(value) ? value : NO_ROTATION, Math.round);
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
