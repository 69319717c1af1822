import { type Entity, math } from "trifulca";
import type { ScriptProperty } from "trifulca/script";
import type { Actor } from "../actor.ts";
import { boutOf } from "../bout.ts";
import { FASTEST_LAUNCH, MOST_AIR_JUMPS, MOST_POWER, Thing } from "../components.ts";
import type { BrawlWorld } from "../world.ts";
import { combatantAt, crateAt, fighterAt, refuse } from "./subjects.ts";

type Property = ScriptProperty<BrawlWorld>;

function ofFighter(
  name: string,
  get: (actor: Actor) => number | boolean,
  set?: (actor: Actor, value: number) => void,
): Property {
  return {
    get: (world, entity) => get(fighterAt(world, entity, name)),
    set: set && ((world, entity, value) => set(fighterAt(world, entity, name), value.number(0))),
  };
}

function velocity(axis: "vx" | "vy"): Property {
  const moving = (world: BrawlWorld, entity: Entity): { vx: number; vy: number } | undefined =>
    boutOf(world).actorAt(entity)?.body ?? world.find(entity, Thing);
  return {
    get: (world, entity) => (moving(world, entity) ?? crateAt(world, entity)?.pose)?.[axis] ?? 0,
    set(world, entity, value) {
      const body =
        moving(world, entity) ?? refuse(world, entity, `assigning ${axis}`, "a fighter or a thing");
      body[axis] = math.clamp(value.number(0), -FASTEST_LAUNCH, FASTEST_LAUNCH);
    },
  };
}

/** What Brawl adds to an entity in a script. docs/brawl-content.md describes each. */
export const properties: Readonly<Record<string, Property>> = {
  vx: velocity("vx"),
  vy: velocity("vy"),
  facing: {
    get: (world, entity) => (combatantAt(world, entity, "facing").facingLeft ? -1 : 1),
    set(world, entity, value) {
      if (value.number(0) !== 0) combatantAt(world, entity, "facing").facingLeft = value.number(0) < 0;
    },
  },
  ticks: {
    get(world, entity) {
      const thing = world.find(entity, Thing);
      return thing
        ? Math.max(0, boutOf(world).tick - thing.sinceTick)
        : fighterAt(world, entity, "ticks").ticks;
    },
  },
  grounded: ofFighter("grounded", ({ body }) => body.grounded),
  percent: ofFighter("percent", ({ fighter }) => fighter.damage),
  height: ofFighter("height", ({ kind }) => kind.body.height),
  stick_x: ofFighter("stick_x", ({ player }) => player.input.move.x),
  stick_y: ofFighter("stick_y", ({ player }) => player.input.move.y),
  jumps: ofFighter(
    "jumps",
    ({ fighter }) => fighter.jumpsLeft,
    ({ fighter }, count) => {
      fighter.jumpsLeft = math.clamp(count, 0, MOST_AIR_JUMPS);
    },
  ),
  power: ofFighter(
    "power",
    ({ fighter }) => fighter.power,
    ({ fighter }, power) => {
      fighter.power = math.clamp(power, 0, MOST_POWER);
    },
  ),
};
