import { type Random, Riding } from "trifulca";
import { Movable, Position } from "trifulca/flat";
import type { Held } from "../rules/bot/hands.ts";
import { Racer } from "../rules/bot/racer.ts";
import { HEIGHT } from "../rules/choices.ts";
import { Block } from "../rules/components.ts";
import type { Point } from "../rules/level/level.ts";
import { type BlocksPlayer, type BlocksWorld, blockOf, levelOf } from "../rules/world.ts";
import type { Pair } from "./sketch.ts";

/** What to hold, a tick at a time. */
export type Script = Generator<Held, void>;

const RIGHT = { x: 1, y: 0 };

/** One player in a scripted run. Places are a sketch's: from the map's bottom left. */
export class Actor {
  hasMounted = false;
  private readonly world: BlocksWorld;
  private readonly player: BlocksPlayer;
  private readonly random: Random;

  constructor(world: BlocksWorld, player: BlocksPlayer, random: Random) {
    this.world = world;
    this.player = player;
    this.random = random;
  }

  get x(): number {
    return this.world.get(this.block, Position).x;
  }

  get feet(): number {
    return this.world.get(this.block, Position).y - HEIGHT / 2 - levelOf(this.world).bounds.bottom;
  }

  private get isStill(): boolean {
    const body = this.world.find(this.block, Movable);
    return !body || (body.grounded && body.vx === 0);
  }

  private get isOnAFriend(): boolean {
    return this.world.has(this.world.get(this.block, Riding).carrier, Block);
  }

  private get block(): number {
    return blockOf(this.world, this.player);
  }

  /** Follows a route as well as a bot can. */
  *follow(route: readonly Point[]): Script {
    const racer = new Racer(route, this.random, this.random.pick([16, Infinity]));
    while (!racer.pilot.isDone) yield racer.play(this.world, this.player);
  }

  go(...places: Pair[]): Script {
    const { bottom } = levelOf(this.world).bounds;
    return this.follow([[this.x, this.feet] as const, ...places].map(([x, y]) => ({ x, y: y + bottom })));
  }

  /** Follows the level's own route, from its first place at or past `x`. */
  finishFrom(x: number): Script {
    const { route, bounds } = levelOf(this.world);
    const rest = route.slice(route.findIndex((place) => place.x >= x));
    return this.go(...rest.map((place): Pair => [place.x, place.y - bounds.bottom]));
  }

  *until(isTime: () => boolean, held: Held = {}): Script {
    while (!isTime()) yield held;
  }

  *hold(ticks: number, held: Held): Script {
    for (let tick = 0; tick < ticks; tick++) yield held;
  }

  /** Hops onto a friend who stands at the same place. */
  *mount(friend: Actor): Script {
    yield* this.until(
      () => this.isStill && friend.isStill && Math.abs(friend.x - this.x) < 0.75 && friend.feet === this.feet,
    );
    yield* this.hold(4, { jump: true });
    yield* this.until(() => this.isOnAFriend);
    this.hasMounted = true;
  }

  /** A full jump onto a shelf at the right, and on to its lever at `x`. */
  *leapTo(x: number): Script {
    yield* this.hold(8, { jump: true });
    yield* this.until(() => this.x >= x - 0.5, { move: RIGHT, jump: true });
  }
}
