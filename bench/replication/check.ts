/** Whether what a client decoded is what the generator made, to the workload's precision. */
import { ARENA_PRECISION, type Arena, type Crate, type Fighter } from "./workloads/arena.ts";
import { type Animal, HERD_PRECISION, type Herd } from "./workloads/herd.ts";
import type { Generator } from "./workloads/workloads.ts";

/** A client's state in the generator's terms. Each list is by the generator's index, with gaps for what is not held. */
export interface Picture {
  readonly fighters?: readonly (Fighter | undefined)[];
  readonly crates?: readonly (Crate | undefined)[];
  readonly animals?: readonly (Animal | undefined)[];
}

export interface Verdict {
  /** Entities compared. */
  checked: number;
  /** One for each entity that is wrong, missing, or held though out of sight. */
  readonly faults: string[];
}

const near = (a: number, b: number, step: number): boolean => Math.abs(a - b) <= step / 2 + 1e-9;
/** An engine may judge sight by rounded positions, so this close to the rim either answer is right. */
const RIM_METRES = 2 * HERD_PRECISION.position;

function isFighter(made: Fighter, held: Fighter): boolean {
  return (
    (["x", "y"] as const).every((key) => near(made[key], held[key], ARENA_PRECISION.position)) &&
    (["vx", "vy"] as const).every((key) => near(made[key], held[key], ARENA_PRECISION.velocity)) &&
    (["facing", "anim", "animStart", "damage", "lives"] as const).every((key) => made[key] === held[key])
  );
}

function isCrate(made: Crate, held: Crate): boolean {
  // A quaternion and its negative are the same rotation.
  const turnedAlike = (sign: number): boolean =>
    (["qx", "qy", "qz", "qw"] as const).every((key) =>
      near(made[key], sign * held[key], 2 * ARENA_PRECISION.rotation),
    );
  const placed = (["x", "y", "z"] as const).every((key) =>
    near(made[key], held[key], ARENA_PRECISION.position),
  );
  return placed && (turnedAlike(1) || turnedAlike(-1));
}

function isAnimal(made: Animal, held: Animal): boolean {
  const turns = made.heading - held.heading;
  return (
    near(made.x, held.x, HERD_PRECISION.position) &&
    near(made.y, held.y, HERD_PRECISION.position) &&
    near(turns, Math.round(turns), HERD_PRECISION.heading) &&
    made.hp === held.hp
  );
}

function compare<T>(
  verdict: Verdict,
  name: string,
  made: T,
  held: T | undefined,
  same: (a: T, b: T) => boolean,
): void {
  verdict.checked++;
  if (!held || !same(made, held))
    verdict.faults.push(`${name} is ${JSON.stringify(held) ?? "missing"}, not ${JSON.stringify(made)}`);
}

function checkArena({ fighters, crates }: Arena, picture: Picture, verdict: Verdict): void {
  for (const [id, made] of fighters.entries())
    compare(verdict, `fighter ${id}`, made, picture.fighters?.[id], isFighter);
  for (const [id, made] of crates.entries())
    compare(verdict, `crate ${id}`, made, picture.crates?.[id], isCrate);
}

function checkHerd({ animals, pasture }: Herd, client: number, picture: Picture, verdict: Verdict): void {
  const eye = animals[client];
  if (!eye) throw new Error(`client ${client} has no animal to follow`);
  for (const [id, made] of animals.entries()) {
    const held = picture.animals?.[id];
    const beyond = Math.hypot(made.x - eye.x, made.y - eye.y) - (pasture.sightMetres ?? Infinity);
    if (held && beyond > RIM_METRES) {
      verdict.checked++;
      verdict.faults.push(`animal ${id} is held, though out of sight`);
    } else if (held || beyond < -RIM_METRES) compare(verdict, `animal ${id}`, made, held, isAnimal);
  }
}

/** `client` is its index in its room. */
export function check(generator: Generator, client: number, picture: Picture): Verdict {
  const verdict: Verdict = { checked: 0, faults: [] };
  if (generator.kind === "arena") checkArena(generator, picture, verdict);
  else checkHerd(generator, client, picture, verdict);
  return verdict;
}
