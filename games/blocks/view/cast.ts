import type { Point } from "trifulca/client";
import { Drawable, Movable, Position } from "trifulca/flat";
import { Ball, Block, Tagger } from "../rules/components.ts";
import { MAX_FALL_SPEED, RUN_SPEED } from "../rules/running.ts";
import { Squash } from "./motion/squash.ts";
import { cssOf } from "./palette.ts";
import type { Figure, Missile } from "./picture.ts";
import { type BlocksScene, opacityOf } from "./sight.ts";

/** A block as the rules have it in this frame. */
export interface Actor extends Omit<Figure, "lean" | "opacity"> {
  /** Its `scene.key`. */
  readonly key: number;
  readonly state: "alive" | "dead" | "home";
  readonly vx: number;
  readonly vy: number;
  readonly grounded: boolean;
}

/** What only the view knows of a block. */
interface Manner {
  readonly squash: Squash;
  lean: number;
  /** From 0 to 1 as it comes to life, and back as it goes through the exit. */
  size: number;
}

const TRAIL_SECONDS = 0.22;
const GROW_SECONDS = 0.16;
const TOUCHING = 0.06;

export function actorsIn(scene: BlocksScene): Actor[] {
  const actors: Actor[] = [];
  for (const [entity, { state }, { x, y }, { width, height, colour }] of scene.query(
    Block,
    Position,
    Drawable,
  )) {
    const { seat = -1, name = "" } = scene.owner(entity) ?? {};
    const { vx = 0, vy = 0, grounded = false } = scene.find(entity, Movable) ?? {};
    const { isIt = false, safeUntilTick = 0 } = scene.find(entity, Tagger) ?? {};
    const who = {
      key: scene.key(entity),
      seat,
      name,
      isLocal: scene.localSeats.includes(seat),
      colour: cssOf(colour),
    };
    const isSafe = scene.timeOf(entity) < safeUntilTick;
    actors.push({ ...who, state, x, y, width, height, vx, vy, grounded, isIt, isSafe });
  }
  return actors;
}

export function standsOn(upper: Actor, lower: Actor): boolean {
  const gap = upper.y - lower.y - (upper.height + lower.height) / 2;
  return (
    lower.state === "alive" &&
    Math.abs(gap) < TOUCHING &&
    2 * Math.abs(upper.x - lower.x) < upper.width + lower.width
  );
}

/** Gives blocks their squash and balls their trails, which last from frame to frame. */
export class Cast {
  private manners = new Map<number, Manner>();
  private trails = new Map<number, (Point & { readonly atSeconds: number })[]>();
  private seconds = 0;

  /** Above zero it stretches a block, and below it flattens it. */
  kick({ key }: Actor, speed: number): void {
    this.manners.get(key)?.squash.kick(speed);
  }

  /** With `isCalm`, blocks keep their shape. */
  figures(actors: readonly Actor[], eyes: readonly Point[], seconds: number, isCalm: boolean): Figure[] {
    const manners = new Map<number, Manner>();
    const drawn: { readonly actor: Actor; readonly figure: Figure; readonly sink: number }[] = [];
    // From the bottom up, since a block sinks with the one that it stands on.
    for (const actor of actors.toSorted((a, b) => a.y - b.y)) {
      const { key, state, vx, vy, grounded } = actor;
      const manner = this.manners.get(key) ?? {
        squash: new Squash(),
        lean: 0,
        size: state === "alive" ? 1 : 0,
      };
      manners.set(key, manner);
      manner.squash.advance(seconds, grounded ? 0 : (0.26 * Math.abs(vy)) / MAX_FALL_SPEED);
      manner.lean += ((0.1 * vx) / RUN_SPEED - manner.lean) * (1 - Math.exp(-14 * seconds));
      const growth = ((state === "alive" ? 1 : -0.5) * seconds) / GROW_SECONDS;
      manner.size = state === "dead" ? 0 : Math.max(0, Math.min(1, manner.size + growth));
      if (manner.size === 0) continue;
      const [tall, size] = [isCalm ? 1 : manner.squash.tall, manner.size * (2 - manner.size)];
      const below = drawn.find((other) => standsOn(actor, other.actor))?.sink ?? 0;
      const figure = {
        ...actor,
        name: state === "alive" ? actor.name : "",
        y: actor.y + (actor.height * (tall - 1)) / 2 - below,
        width: (actor.width / tall) * size,
        height: actor.height * tall * size,
        lean: isCalm ? 0 : manner.lean * size,
        opacity: opacityOf(eyes, actor),
      };
      drawn.push({ actor, figure, sink: below + actor.height * (1 - tall) });
    }
    this.manners = manners;
    // A steady order, or two blocks that overlap would flicker as they pass each other in height.
    return drawn
      .map(({ figure }) => figure)
      .sort((a, b) => Number(a.isLocal) - Number(b.isLocal) || b.seat - a.seat);
  }

  balls(scene: BlocksScene, eyes: readonly Point[], seconds: number): Missile[] {
    const before = this.trails;
    const balls: Missile[] = [];
    this.trails = new Map();
    this.seconds += seconds;
    for (const [entity, , { x, y }, { width, height, colour }] of scene.query(Ball, Position, Drawable)) {
      const key = scene.key(entity);
      const trail = (before.get(key) ?? []).filter(
        ({ atSeconds }) => this.seconds - atSeconds < TRAIL_SECONDS,
      );
      if (seconds > 0) trail.push({ x, y, atSeconds: this.seconds });
      this.trails.set(key, trail);
      balls.push({ x, y, width, height, colour: cssOf(colour), opacity: opacityOf(eyes, { x, y }), trail });
    }
    return balls;
  }
}
