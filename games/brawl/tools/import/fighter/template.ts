/** An imported fighter starts with Ember's figures, timing and scripts, since those are known to play well. */
import { Vector3 } from "three";
import fighterJson from "../../../content/fighters/ember/fighter.json?raw";
import { type CapsuleFile, fighterFile, type MoveFile } from "../../../rules/content/fighter-file.ts";
import { parseFile } from "../../../rules/content/parse.ts";
import { ember } from "../../art/ember/ember.ts";
import { BUILD, GUARD } from "../../art/ember/stances.ts";
import { type Clip, once } from "../../art/rig/clip.ts";
import { squatting } from "../../art/rig/movement.ts";
import { foot, hand, kick } from "../../art/rig/pose.ts";
import { Model } from "./mimic.ts";

export type HitboxFile = MoveFile["hitboxes"][number];

const EMBER = parseFile(fighterFile, "fighters/ember/fighter.json", JSON.parse(fighterJson));

/** Hers is a sweep of the tail, which few models have. This one kicks ahead and then behind. */
const downSmash = once(
  GUARD,
  [5, squatting(GUARD)],
  [10, { chest: [-10, 0, 0], shift: [0.1, -0.6], footLeft: kick(-55, 1.2), footRight: foot(-0.1) }, "in"],
  [11, { footLeft: foot(1.6, 0.25, -40), handRight: hand(-130, 0.95) }, "linear"],
  [13, {}],
  [17, { chest: [60, 0, 0], shift: [-0.1, -0.6], footLeft: foot(0.15), footRight: foot(-1.6, 0.3, 110) }],
  [23, {}],
  [ember.clips.downSmash?.ticks ?? 44, GUARD],
);

function withLegs(move: MoveFile): MoveFile {
  const onLeg = (hitbox: HitboxFile, at: number): HitboxFile => {
    const side = at === 0 ? "Left" : "Right";
    return { ...hitbox, at: `thigh${side}`, to: `toe${side}` };
  };
  return { ...move, hitboxes: move.hitboxes.map(onLeg) };
}

/** A hitbox is aimed by its `to`, and this one runs from the foot in front to the one behind. */
function frontLast(move: MoveFile): MoveFile {
  return {
    ...move,
    hitboxes: move.hitboxes.map((each) => ({ ...each, at: each.to ?? each.at, to: each.at })),
  };
}

const CHANGES: Readonly<Record<string, typeof withLegs>> = { downSmash: withLegs, neutralAir: frontLast };

const moves = Object.entries(EMBER.moves).map(
  ([name, move]) => [name, CHANGES[name]?.(move) ?? move] as const,
);

export const TEMPLATE = { ...EMBER, moves: Object.fromEntries(moves) };

/** One for every state and move. */
export const TEMPLATE_CLIPS: Readonly<Record<string, Clip>> = { ...ember.clips, downSmash };

/** The moment at which a hitbox is at its fullest. */
export const strikeTick = ({ fromTick, toTick }: HitboxFile): number => Math.min(toTick, fromTick + 1);

/** Where the far end of a move's hitbox is as it strikes, and which way that is from the belly, on the play plane. */
export function targetOf(move: string, hitbox: HitboxFile): { place: Vector3; aim: Vector3 } {
  const clip = TEMPLATE_CLIPS[move];
  const end: CapsuleFile["at"] = hitbox.to ?? hitbox.at;
  const place =
    typeof end === "string"
      ? clip
        ? new Model(clip, strikeTick(hitbox)).place(end).setX(0)
        : new Vector3()
      : new Vector3(0, end[1], end[0]);
  return {
    place,
    aim: place
      .clone()
      .sub(new Vector3(...BUILD.chest))
      .normalize(),
  };
}
