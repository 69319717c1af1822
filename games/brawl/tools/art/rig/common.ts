import { type Clip, restyle } from "./clip.ts";
import { defenceClips } from "./defence.ts";
import { type Body, gripClips } from "./grips.ts";
import { movementClips } from "./movement.ts";
import type { Pose } from "./pose.ts";
import { handsAboveFloor } from "./reach.ts";
import { reactionClips } from "./reactions.ts";
import { resultClips } from "./results.ts";
import type { Build } from "./skeleton.ts";

/**
 * The clips of every common state, grown from a fighter's build and two stances, whose `bones` they keep.
 * A fighter may replace or `restyle` any. Its moves join them at `squatting`, `lying`, `holding` and `hanging`.
 */
export function commonClips(build: Build, body: Body, guard: Pose, airborne: Pose): Record<string, Clip> {
  const clips = {
    ...movementClips(guard, airborne),
    ...defenceClips(guard, airborne),
    ...reactionClips(guard, airborne),
    ...resultClips(guard),
    ...gripClips(build, body, guard, airborne),
  };
  return Object.fromEntries(
    Object.entries(clips).map(([name, clip]) => [
      name,
      restyle(clip, (pose) => handsAboveFloor(build, pose)),
    ]),
  );
}
