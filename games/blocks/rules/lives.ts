/** Joining, dying and coming back. A client predicts all of it for its own block. */
import { type Entity, event, Focus, NO_ENTITY, on, ownedBy, Riding } from "trifulca";
import {
  Collidable,
  Died,
  Drawable,
  Entered,
  Landed,
  Movable,
  Position,
  respawn,
  Visitor,
} from "trifulca/flat";
import { COLOURS, HEIGHT, Pick, picked, WIDTHS } from "./choices.ts";
import { Arms, Avatar, Block, Checkpoint, LAYERS, Legs, Progress, Spring, Tagger } from "./components.ts";
import { Bounce, Death, Land, Revival, Saved } from "./effects.ts";
import { EVERYWHERE } from "./furnishing.ts";
import type { Point } from "./level/level.ts";
import { springSpeed } from "./running.ts";
import { SAFE_TICKS } from "./tag/it.ts";
import { type BlocksPlayer, type BlocksWorld, blockOf, levelOf } from "./world.ts";

/** How far a player perceives in tag. A view should show no more than this around their block. */
export const SIGHT = 24;
const HEARING = 12;
export const DEAD_TICKS = 30;
/** How far under the map a falling block dies. */
const ABYSS = 3;
/** Stepping down is no landing. */
const SOFTEST_LANDING = 6;

export const Revived = event("revived", {});

function homeOf(world: BlocksWorld, player: BlocksPlayer): Point | undefined {
  const { starts, checkpoints, zones } = levelOf(world);
  const saved = checkpoints[world.get(player.entity, Progress).checkpoint - 1];
  const zone = zones.find(({ name }) => name === world.zone);
  const local = starts.filter(
    ({ x, y }) => zone && x >= zone.left && x < zone.right && y >= zone.bottom && y < zone.top,
  );
  const among = local.length > 0 ? local : starts;
  return saved ?? among[player.seat % among.length];
}

export function join(world: BlocksWorld, player: BlocksPlayer): void {
  const { colour, build } = world.get(player.entity, Pick);
  const size = { width: picked(WIDTHS, build, player.seat), height: HEIGHT };
  const block = world.spawn(
    Block(),
    Legs(),
    Drawable({ ...size, colour: picked(COLOURS, colour, player.seat), layer: LAYERS.block }),
    // Blocks hold each other only from above, so that lag never lets one bar or shove another.
    Collidable({ ...size, blocks: "above" }),
    Visitor(),
    // A team must see each other across a whole level.
    Focus({ sight: levelOf(world).mode === "tag" ? SIGHT : EVERYWHERE, sound: HEARING }),
    ownedBy(player),
  );
  if (levelOf(world).mode === "tag")
    world.add(block, Tagger({ safeUntilTick: world.tick + SAFE_TICKS }), Arms());
  world.add(player.entity, Avatar({ block }), Progress());
  respawn(world, block, homeOf(world, player));
}

/** Stops a block where it is, and lets its riders fall. */
export function retire(world: BlocksWorld, block: Entity, state: "dead" | "home"): void {
  world.add(block, Block({ state }), Collidable({ blocks: "nothing" }));
  world.remove(block, Movable);
  world.add(block, Riding({ carrier: NO_ENTITY }));
}

/** The owner of a block that is in play. */
export function playerOf(world: BlocksWorld, block: Entity): BlocksPlayer | undefined {
  return world.find(block, Block)?.state === "alive" ? world.owner(block) : undefined;
}

export function watchForFalls(world: BlocksWorld): void {
  const { bounds, mode } = levelOf(world);
  const depth = bounds.bottom - ABYSS;
  for (const player of world.players) {
    const block = blockOf(world, player);
    const isLost = (mode !== "tag" && player.pressed("retry")) || world.get(block, Position).y < depth;
    if (isLost && playerOf(world, block)) world.raise(Died(), block);
  }
}

function die(world: BlocksWorld, block: Entity): void {
  const player = playerOf(world, block);
  if (!player) return;
  const { x, y } = world.get(block, Position);
  const progress = world.get(player.entity, Progress);
  progress.deaths = Math.min(progress.deaths + 1, 0xffff);
  retire(world, block, "dead");
  world.emit(Death({ x, y, seat: player.seat }), block);
  world.raise(Revived().after(DEAD_TICKS), block);
}

function revive(world: BlocksWorld, block: Entity): void {
  const player = world.owner(block);
  if (!player) return;
  world.add(block, Block({ state: "alive" }), Collidable({ blocks: "above" }), Visitor({ inside: [] }));
  world.add(block, Legs({ wasGrounded: false, coyoteUntilTick: 0 }));
  respawn(world, block, homeOf(world, player));
  const { x, y } = world.get(block, Position);
  world.emit(Revival({ x, y, seat: player.seat }), block);
}

function touch(world: BlocksWorld, block: Entity, trigger: Entity): void {
  const [player, position] = [playerOf(world, block), world.find(trigger, Position)];
  if (!player || !position) return;
  const at = { x: position.x, y: position.y, seat: player.seat };
  const [checkpoint, spring] = [world.find(trigger, Checkpoint), world.find(trigger, Spring)];
  const progress = world.get(player.entity, Progress);
  if (checkpoint && checkpoint.number !== progress.checkpoint) {
    progress.checkpoint = checkpoint.number;
    world.emit(Saved(at), block);
  }
  if (!spring) return;
  const vy = springSpeed(spring.height);
  world.add(
    block,
    Movable({ vy, grounded: false }),
    Legs({ isJumping: false, wasGrounded: false, coyoteUntilTick: 0 }),
  );
  world.emit(Bounce(at), block);
}

function land(world: BlocksWorld, block: Entity, speed: number): void {
  const player = playerOf(world, block);
  if (!player || speed < SOFTEST_LANDING) return;
  const { x, y } = world.get(block, Position);
  world.emit(Land({ x, y: y - HEIGHT / 2, seat: player.seat, speed: Math.min(30, speed) }), block);
}

export const LIFE_HANDLERS = [
  on(Died, (world: BlocksWorld, _, { subject }) => die(world, subject)),
  on(Revived, (world: BlocksWorld, _, { subject }) => revive(world, subject)),
  on(Entered, (world: BlocksWorld, { trigger }, { subject }) => touch(world, subject, trigger)),
  on(Landed, (world: BlocksWorld, { speed }, { subject }) => land(world, subject, speed)),
];
