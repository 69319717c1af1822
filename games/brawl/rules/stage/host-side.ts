import type { HostSide, Post } from "trifulca";
import type { PropShape } from "trifulca/props";
import type { TerrainShape } from "trifulca/terrain";
import { Crate, Debris } from "../components.ts";
import type { Content } from "../content/content.ts";
import type { Input } from "../input.ts";
import { type BrawlView, stageOf, tickOf } from "../world.ts";
import { bulkIn } from "./arena.ts";
import { LetFall } from "./debris.ts";
import { type Offset, offsetAt } from "./platforms.ts";
import { CRATE, props } from "./props.ts";

/** Metres. */
const PLATFORM = { thickness: 0.3, back: -1.1, front: 1.1 };

/** Runs on the host alone: the rigid bodies, the debris, and switching off scripts that fault. */
export function hostSide(post: Post): HostSide<Input, Content> {
  const bodies = props.host<Input, Content>(post, {
    shapeOf(world, entity): PropShape {
      const stage = stageOf(world);
      const crate = world.find(entity, Crate);
      if (crate) return { box: bulkIn(stage, crate).half };
      const { terrain, depth } = stage;
      const debris = world.find(entity, Debris);
      const loose = debris && terrain.of(world).loose[debris.piece];
      const half = (depth.front - depth.back) / 2;
      return loose ? { prism: loose.outline, back: -half, front: half } : { box: CRATE.half };
    },
  });
  const offset: Offset = { x: 0, y: 0 };
  let level: TerrainShape | undefined;
  let fallen = 0;

  function followStage(world: BrawlView, tick: number): void {
    const { terrain, depth, platforms } = stageOf(world);
    const shape = terrain.of(world);
    for (const [index, platform] of platforms.entries()) {
      if (level && !platform.path) continue;
      const { left, right, y } = platform;
      offsetAt(platform, tick, offset);
      bodies.setPlatform(index, {
        x: (left + right) / 2 + offset.x,
        y: y + offset.y,
        width: right - left,
        thickness: PLATFORM.thickness,
        back: PLATFORM.back,
        front: PLATFORM.front,
      });
    }
    if (shape === level) return;
    // A match that new rules have taken over has dropped its loose pieces already.
    if (!level) fallen = shape.loose.length;
    level = shape;
    bodies.setLevel(shape.solids.map((solid) => ({ shape: solid.shape, x: solid.x, y: solid.y, ...depth })));
    for (; fallen < shape.loose.length; fallen++) post.record(LetFall({ piece: fallen }));
  }

  return {
    tick(world) {
      const tick = tickOf(world);
      world.content.scripts.review(world, post);
      followStage(world, tick);
      bodies.tick(world, tick);
    },
    close: () => bodies.close(),
  };
}
