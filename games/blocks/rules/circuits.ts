/**
 * Switches, and the doors and platforms that they work. A client presses and releases switches for its own players and
 * takes the host's word for the rest, so a door opens for its opener at once and is never taken back.
 */
import { type Entity, hostOnly, setTimeline, type Values } from "trifulca";
import { Collidable, Platform, Position, Visitor } from "trifulca/flat";
import { Block, Door, NOBODY, Switch, Wired } from "./components.ts";
import { Click } from "./effects.ts";
import { playerOf } from "./lives.ts";
import { type BlocksWorld, blockOf } from "./world.ts";

type SwitchValues = Values<(typeof Switch)["fields"]>;

export function isOn({ kind, holder, untilTick }: SwitchValues, tick: number): boolean {
  return holder !== NOBODY || tick < untilTick || (kind === "lever" && untilTick > 0);
}

function release(world: BlocksWorld, pressed: SwitchValues): void {
  pressed.holder = NOBODY;
  pressed.untilTick = world.tick + pressed.holdTicks;
}

export function pressSwitches(world: BlocksWorld): void {
  const switches = [...world.query(Switch, Position)];
  if (switches.length === 0) return;
  for (const player of world.players) {
    const { seat } = player;
    const block = blockOf(world, player);
    const inside = playerOf(world, block) ? world.get(block, Visitor).inside : [];
    for (const [entity, each, { x, y }] of switches) {
      if (!inside.includes(entity)) {
        if (each.holder === seat) release(world, each);
      } else if (each.holder === NOBODY) {
        const isNews = each.kind === "timer" || !isOn(each, world.tick);
        if (isNews) world.emit(Click({ x, y, seat }), block);
        each.holder = seat;
      }
    }
  }
}

/** Only the host can tell a holder who has left from one who is out of sight. */
export const releaseAbandoned = hostOnly((world: BlocksWorld) => {
  for (const [, each] of world.query(Switch))
    if (each.holder !== NOBODY && !world.players.some(({ seat }) => seat === each.holder))
      release(world, each);
});

function isObstructed(world: BlocksWorld, door: Entity): boolean {
  const [at, size] = [world.get(door, Position), world.get(door, Collidable)];
  for (const [, { state }, { x, y }, { width, height }] of world.query(Block, Position, Collidable)) {
    const overlaps =
      2 * Math.abs(x - at.x) < width + size.width && 2 * Math.abs(y - at.y) < height + size.height;
    if (overlaps && state === "alive") return true;
  }
  return false;
}

/** A door never shuts on anyone. */
export function workCircuits(world: BlocksWorld): void {
  const live = new Set<number>();
  for (const [, each] of world.query(Switch)) if (isOn(each, world.tick)) live.add(each.circuit);
  for (const [lift, { circuit }] of world.query(Wired, Platform))
    setTimeline(world, lift, { paused: !live.has(circuit) });
  for (const [entity, { circuit }, door, collidable] of world.query(Wired, Door, Collidable)) {
    const isOpen = live.has(circuit) !== door.isBridge;
    if (isOpen === door.isOpen || (!isOpen && !door.isBridge && isObstructed(world, entity))) continue;
    door.isOpen = isOpen;
    door.changedTick = world.tick;
    // A bridge holds only from above, so it can appear around someone.
    collidable.blocks = isOpen ? "nothing" : door.isBridge ? "above" : "all";
  }
}
