/** The arena as components: how a server fills them, and how a client reads them. */
import { bool, component, fixed, int, oneOf, quaternion, tick, type World, type WorldView } from "trifulca";
import type { Picture } from "../check.ts";
import { ANIMATIONS, ARENA_PRECISION, type Arena } from "../workloads/arena.ts";

const position = fixed(-64, 64, ARENA_PRECISION.position);
const velocity = fixed(-64, 64, ARENA_PRECISION.velocity);

const Fighter = component("fighter", {
  x: position,
  y: position,
  vx: velocity,
  vy: velocity,
  facing: bool(),
  anim: oneOf(ANIMATIONS),
  animStart: tick(),
  damage: int(0, 999),
  lives: int(0, 3),
});
const Crate = component("crate", { x: position, y: position, z: position, rotation: quaternion(10) });

export const ARENA_COMPONENTS = [Fighter, Crate];

/** Spawns the arena, and returns what brings the world up to date with it. */
export function spawnArena(world: World, arena: Arena): () => void {
  const fighters = arena.fighters.map((made) => ({ made, held: world.get(world.spawn(Fighter()), Fighter) }));
  const crates = arena.crates.map((made) => ({ made, held: world.get(world.spawn(Crate()), Crate) }));
  return () => {
    for (const { made, held } of fighters) {
      held.x = made.x;
      held.y = made.y;
      held.vx = made.vx;
      held.vy = made.vy;
      held.facing = made.facing;
      held.anim = ANIMATIONS[made.anim] ?? "";
      held.animStart = made.animStart;
      held.damage = made.damage;
      held.lives = made.lives;
    }
    for (const { made, held } of crates) {
      held.x = made.x;
      held.y = made.y;
      held.z = made.z;
      held.rotation = { x: made.qx, y: made.qy, z: made.qz, w: made.qw };
    }
  };
}

export function arenaPicture(world: WorldView): Picture {
  return {
    fighters: [...world.query(Fighter)].map(
      ([, { x, y, vx, vy, facing, anim, animStart, damage, lives }]) => {
        return { x, y, vx, vy, facing, anim: ANIMATIONS.indexOf(anim), animStart, damage, lives };
      },
    ),
    crates: [...world.query(Crate)].map(([, { x, y, z, rotation }]) => {
      return { x, y, z, qx: rotation.x, qy: rotation.y, qz: rotation.z, qw: rotation.w };
    }),
  };
}
