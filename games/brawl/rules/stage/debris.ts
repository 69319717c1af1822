import { hostRecord } from "trifulca";
import type { Bout } from "../bout.ts";
import { Debris } from "../components.ts";
import { type BrawlWorld, stageOf, tickOf } from "../world.ts";
import { props } from "./props.ts";

export const DEBRIS_TICKS = 240;
/** Metres a second away from the stage's middle, and radians a second, so that a piece does not just sink. */
const SPILL_SPEED = 1.5;
/** Metres a second. The blow tosses a piece up, which keeps it in sight for long enough to be seen. */
const TOSS_SPEED = 5;

/** Only the host makes debris: a client that mispredicted a cut must not be left with a rock that never was. */
export const LetFall = hostRecord(
  "let-fall",
  { piece: Debris.fields.piece },
  (world: BrawlWorld, { piece }) => {
    const { terrain, core, depth } = stageOf(world);
    const loose = terrain.of(world).loose[piece];
    if (!loose) return;
    const tick = tickOf(world);
    const side = Math.sign(loose.x - (core.left + core.right) / 2) || 1;
    const entity = world.spawn(Debris({ piece, untilTick: tick + DEBRIS_TICKS }));
    const spill = {
      vx: side * SPILL_SPEED,
      vy: TOSS_SPEED,
      spinZ: -side * SPILL_SPEED,
      spinX: world.random.between(-0.8, 0.8),
    };
    props.place(world, entity, { x: loose.x, y: loose.y, z: (depth.back + depth.front) / 2, ...spill }, tick);
  },
);

export function clearDebris({ world, tick }: Bout): void {
  for (const [entity, { untilTick }] of world.query(Debris)) if (tick >= untilTick) world.despawn(entity);
}
