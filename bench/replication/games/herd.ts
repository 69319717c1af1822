/** A herd as components: how a server fills them, and how a client reads them. */
import {
  angle,
  component,
  type Entity,
  Focus,
  fixed,
  int,
  type Player,
  type World,
  type WorldView,
} from "trifulca";
import type { Picture } from "../check.ts";
import { type Animal, HERD_PRECISION, type Herd, type Pasture } from "../workloads/herd.ts";

const TURN = 2 * Math.PI;

export function herdOn({ metres, sightMetres }: Pasture) {
  const position = fixed(0, metres, HERD_PRECISION.position);
  const Body = component("body", {
    x: position,
    y: position,
    heading: angle(-Math.log2(HERD_PRECISION.heading)),
  });
  const Health = component("health", { hp: int(0, 100) });

  const spawnAnimal = (world: World, { x, y, heading, hp }: Animal): Entity =>
    world.spawn(Body({ x, y, heading: heading * TURN }), Health({ hp }));

  const entities = (world: WorldView): Entity[] => [...world.query(Body)].map(([entity]) => entity);

  /** Player N follows animal N. */
  function onJoin(world: World, player: Player): void {
    const animal = entities(world)[player.seat];
    if (animal === undefined) throw new Error(`seat ${player.seat} has no animal to follow`);
    world.setOwner(animal, player);
    world.add(animal, Focus({ sight: sightMetres }));
  }

  return {
    /** Its part of the game's definition. With no hysteresis, clients hold just what Colyseus's do. */
    definition:
      sightMetres === undefined
        ? { components: [Body, Health] }
        : {
            components: [Body, Health, Focus],
            position: Body,
            interest: { cellSize: sightMetres / 2, hysteresis: 0 },
            onJoin,
          },
    entities,

    /** Spawns the herd, and returns what brings the world up to date with it. */
    spawn(world: World, herd: Herd): () => void {
      const all = herd.animals.map((made) => {
        const entity = spawnAnimal(world, made);
        return { made, body: world.get(entity, Body), health: world.get(entity, Health), hp: made.hp };
      });
      const walkers = all.filter((_, id) => id % 2 === 0);
      // As a real game would, and as the Colyseus room does, it writes only what the simulation changed.
      return () => {
        for (const { made, body } of walkers) {
          body.x = made.x;
          body.y = made.y;
          body.heading = made.heading * TURN;
        }
        for (const each of all) if (each.hp !== each.made.hp) each.health.hp = each.hp = each.made.hp;
      };
    },

    /** `all` are the host's entities, in the herd's order. */
    picture(world: WorldView, all: readonly Entity[]): Picture {
      const animals = all.map((entity) => {
        const body = world.find(entity, Body);
        return (
          body && { x: body.x, y: body.y, heading: body.heading / TURN, hp: world.get(entity, Health).hp }
        );
      });
      return { animals };
    },
  };
}
