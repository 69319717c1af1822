import type { Point } from "trifulca/client";
import { Tag } from "../rules/effects.ts";
import type { Level } from "../rules/level/level.ts";
import type { Actor } from "./cast.ts";
import type { Mark } from "./paint/markers.ts";
import { RADIUS } from "./paint/painter.ts";
import { IT } from "./palette.ts";
import type { BlocksScene } from "./sight.ts";

const MOST_MARKS = 7;
const GUESSED_OPACITY = 0.55;

/** Whom to point at: team-mates, or It in a game of tag. */
export class Bearings {
  private lastIt: Point | undefined;

  marks(scene: BlocksScene, { mode }: Level, actors: readonly Actor[], [eye]: readonly Point[]): Mark[] {
    const others = actors.filter(({ isLocal, state }) => !isLocal && state !== "home");
    const markOf = ({ x, y, name, colour }: Actor): Mark => ({ x, y, name, colour, opacity: 1 });
    if (!eye) return [];
    if (mode === "tag")
      return this.marksOfIt(
        scene,
        others.filter(({ isIt }) => isIt).map(markOf),
        eye,
        actors.some(({ isIt }) => isIt),
      );
    return others.slice(0, MOST_MARKS).map(markOf);
  }

  /** While the zone knows of no It, the place where one was last seen or heard of stands in, until the player gets there. */
  private marksOfIt(scene: BlocksScene, seen: readonly Mark[], eye: Point, isAnyInSight: boolean): Mark[] {
    const marks = seen.map((mark) => ({ ...mark, name: "It", colour: IT }));
    if (isAnyInSight) this.lastIt = marks[0];
    else this.lastIt = scene.effects(Tag).at(-1) ?? this.lastIt;
    if (isAnyInSight || !this.lastIt) return marks;
    const { x, y } = this.lastIt;
    if (Math.hypot(x - eye.x, y - eye.y) < RADIUS) this.lastIt = undefined;
    return [{ x, y, name: "It?", colour: IT, opacity: GUESSED_OPACITY }];
  }
}
