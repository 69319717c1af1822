/** The arena as Colyseus schemas, in both styles: the tightest built-in types, and fields packed by hand. */
import { schema, t } from "@colyseus/schema";
import type { Picture } from "../check.ts";
import { ARENA_PRECISION, type Arena, type Crate } from "../workloads/arena.ts";
import { type Binding, high, low, pair, stepped } from "./binding.ts";

const { position, velocity } = ARENA_PRECISION;
const place = () => stepped(-128, position);
const speed = () => stepped(-512, velocity);
/** Half of this step is just within the error that a rotation may have. */
const part = () => stepped(-128, 1 / 256);

const TypedFighter = schema(
  {
    x: place(),
    y: place(),
    vx: speed(),
    vy: speed(),
    facing: t.boolean(),
    anim: t.uint8(),
    animStart: t.uint16(),
    damage: t.uint16(),
    lives: t.uint8(),
  },
  "TypedFighter",
);
const TypedCrate = schema(
  { x: place(), y: place(), z: place(), qx: part(), qy: part(), qz: part(), qw: part() },
  "TypedCrate",
);
const TypedArena = schema({ fighters: t.array(TypedFighter), crates: t.array(TypedCrate) }, "TypedArena");

export const typedArena: Binding<Arena, InstanceType<typeof TypedArena>> = {
  bind(arena) {
    const state = new TypedArena();
    const fighters = arena.fighters.map((made) => ({ made, held: new TypedFighter() }));
    const crates = arena.crates.map((made) => ({ made, held: new TypedCrate() }));
    state.fighters.push(...fighters.map(({ held }) => held));
    state.crates.push(...crates.map(({ held }) => held));
    function write(): void {
      for (const { made, held } of fighters) {
        held.x = made.x;
        held.y = made.y;
        held.vx = made.vx;
        held.vy = made.vy;
        held.facing = made.facing;
        held.anim = made.anim;
        held.animStart = made.animStart;
        held.damage = made.damage;
        held.lives = made.lives;
      }
      for (const { made, held } of crates) {
        held.x = made.x;
        held.y = made.y;
        held.z = made.z;
        held.qx = made.qx;
        held.qy = made.qy;
        held.qz = made.qz;
        held.qw = made.qw;
      }
    }
    return { state, write };
  },
  picture: ({ fighters, crates }): Picture => ({ fighters: [...fighters], crates: [...crates] }),
};

const PackedFighter = schema(
  { xy: t.uint32(), vx: t.int16(), vy: t.int16(), facing: t.boolean(), anim: t.uint32(), stats: t.uint16() },
  "PackedFighter",
);
const PackedCrate = schema({ xy: t.uint32(), z: t.int16(), rotation: t.uint32() }, "PackedCrate");
const PackedArena = schema({ fighters: t.array(PackedFighter), crates: t.array(PackedCrate) }, "PackedArena");

/** Two bits say which part is the largest, and the other three take ten bits each. */
function packRotation({ qx, qy, qz, qw }: Crate): number {
  const parts = [qx, qy, qz, qw];
  let largest = 0;
  for (let at = 1; at < 4; at++) if (Math.abs(parts[at]) > Math.abs(parts[largest])) largest = at;
  const factor = Math.sign(parts[largest]) * Math.SQRT1_2;
  let word = largest;
  for (let at = 0; at < 4; at++)
    if (at !== largest) word = word * 1024 + Math.round((parts[at] * factor + 0.5) * 1022);
  return word;
}

function unpackRotation(word: number): Pick<Crate, "qx" | "qy" | "qz" | "qw"> {
  const parts = [20, 10, 0].map((shift) => (((word >>> shift) & 1023) / 1022 - 0.5) * Math.SQRT2);
  const [qx, qy, qz, qw] = parts.toSpliced(word >>> 30, 0, Math.sqrt(1 - Math.hypot(...parts) ** 2));
  return { qx, qy, qz, qw };
}

const signed = (half: number): number => (half << 16) >> 16;
const unpackPlace = (xy: number) => ({ x: signed(high(xy)) * position, y: signed(low(xy)) * position });

export const packedArena: Binding<Arena, InstanceType<typeof PackedArena>> = {
  bind(arena) {
    const state = new PackedArena();
    const fighters = arena.fighters.map((made) => ({ made, held: new PackedFighter() }));
    const crates = arena.crates.map((made) => ({ made, held: new PackedCrate() }));
    state.fighters.push(...fighters.map(({ held }) => held));
    state.crates.push(...crates.map(({ held }) => held));
    function write(): void {
      for (const { made, held } of fighters) {
        held.xy = pair(made.x / position, made.y / position);
        held.vx = Math.round(made.vx / velocity);
        held.vy = Math.round(made.vy / velocity);
        held.facing = made.facing;
        held.anim = made.animStart * 16 + made.anim;
        held.stats = made.damage * 4 + made.lives;
      }
      for (const { made, held } of crates) {
        held.xy = pair(made.x / position, made.y / position);
        held.z = Math.round(made.z / position);
        held.rotation = packRotation(made);
      }
    }
    return { state, write };
  },
  picture: ({ fighters, crates }): Picture => ({
    fighters: [...fighters].map(({ xy, vx, vy, facing, anim, stats }) => ({
      ...unpackPlace(xy),
      vx: vx * velocity,
      vy: vy * velocity,
      facing,
      anim: anim & 15,
      animStart: anim >>> 4,
      damage: stats >>> 2,
      lives: stats & 3,
    })),
    crates: [...crates].map(({ xy, z, rotation }) => ({
      ...unpackPlace(xy),
      z: z * position,
      ...unpackRotation(rotation),
    })),
  }),
};
