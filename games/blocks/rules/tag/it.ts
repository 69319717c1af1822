/**
 * Who is It. No zone knows the whole map, so each keeps the number of Its right among the players that it runs or
 * mirrors. That also mends whatever goes wrong: It leaving, or two tagging the same block from two zones at once.
 */
import {
  component,
  type Entity,
  event,
  hostOnly,
  int,
  Mirrored,
  Nimbus,
  on,
  oneOf,
  TICKS_PER_SECOND,
  tick,
} from "trifulca";
import { Position } from "trifulca/flat";
import { Arms, Block, MOST_PLAYERS, Progress, Tagger } from "../components.ts";
import { Sting, Tag } from "../effects.ts";
import { EVERYWHERE } from "../furnishing.ts";
import type { BlocksView, BlocksWorld } from "../world.ts";

export const POINTS = { tag: 5, sting: 1 };
/** No tag-backs, and none on someone who has just arrived. */
export const SAFE_TICKS = 3 * TICKS_PER_SECOND;
export const VACANCY_TICKS = 3 * TICKS_PER_SECOND;
/** A new It needs a moment to notice. */
const DAZE_TICKS = 30;
const PLAYERS_AN_IT = 16;

/** It reaches its subject in whichever zone runs that. */
export const Tagged = event("tagged", {
  by: int(0, MOST_PLAYERS - 1),
  how: oneOf(["beam", "ball", "chosen"]),
});

/** On the root, while the zone is short of an It. */
export const Vacancy = component("vacancy", { sinceTick: tick() }, { local: true });

/** Whether a hit would do anything: It tags a runner who is not safe, and a runner stings It. */
export function counts(world: BlocksView, shooter: Entity, target: Entity): boolean {
  const [from, to] = [world.find(shooter, Tagger), world.find(target, Tagger)];
  if (!from || !to || from.isIt === to.isIt || world.get(target, Block).state !== "alive") return false;
  return to.isIt || world.tick >= to.safeUntilTick;
}

/** The shooter's zone decides, and the target's is told. */
export function strike(world: BlocksWorld, shooter: Entity, target: Entity, how: "beam" | "ball"): void {
  const [by, seat] = [world.owner(shooter), world.owner(target)?.seat];
  if (!by) return;
  const tagger = world.get(shooter, Tagger);
  const progress = world.get(by.entity, Progress);
  progress.score += tagger.isIt ? POINTS.tag : POINTS.sting;
  if (!tagger.isIt) {
    const { x, y } = world.get(target, Position);
    world.emit(Sting({ x, y, seat, by: by.seat }));
    return;
  }
  tagger.isIt = false;
  tagger.safeUntilTick = world.tick + SAFE_TICKS;
  // Until the event is handled, no other It may spend its turn on the same block.
  world.get(target, Tagger).safeUntilTick = world.tick + 1;
  world.raise(Tagged({ by: by.seat, how }), target);
}

export const becomeIt = on(Tagged, (world: BlocksWorld, { by, how }, { subject }) => {
  const player = world.owner(subject);
  if (!player) return;
  const { x, y } = world.get(subject, Position);
  const readyTick = world.tick + DAZE_TICKS;
  world.add(
    subject,
    Tagger({ isIt: true, sinceTick: world.tick }),
    Arms({ beamReadyTick: readyTick, ballReadyTick: readyTick }),
  );
  // With no subject it is nobody's own, so that even the new It sees it when they see the shot.
  world.emit(Tag({ x, y, seat: player.seat, by, how }));
});

export const keepIts = hostOnly((world: BlocksWorld) => {
  const own = [...world.query(Tagger)];
  // It shows the way to the game from anywhere in the zone.
  for (const [block, { isIt }] of own) {
    if (isIt === world.has(block, Nimbus)) continue;
    if (isIt) world.add(block, Nimbus({ sight: EVERYWHERE }));
    else world.remove(block, Nimbus);
  }
  const all = [...own, ...world.query(Tagger, Mirrored)];
  const its = all.filter(([, { isIt }]) => isIt);
  const seatOf = (block: Entity): number => world.owner(block)?.seat ?? 0;
  if (its.length > Math.ceil(all.length / PLAYERS_AN_IT)) {
    // Neighbouring zones agree on who has been It for longest, and the one that runs that block lets it off.
    const [longest] = its.sort(
      ([a, first], [b, second]) => first.sinceTick - second.sinceTick || seatOf(a) - seatOf(b),
    );
    if (longest && !world.has(longest[0], Mirrored)) longest[1].isIt = false;
  }
  if (all.length < 2 || its.length >= Math.ceil(own.length / PLAYERS_AN_IT))
    return world.remove(world.root, Vacancy);
  const vacancy = world.find(world.root, Vacancy);
  if (!vacancy) return world.add(world.root, Vacancy({ sinceTick: world.tick }));
  if (world.tick < vacancy.sinceTick + VACANCY_TICKS) return;
  const runners = own.filter(([, { isIt }]) => !isIt);
  const [chosen] = runners[world.random.int(0, runners.length - 1)] ?? [];
  if (chosen) world.raise(Tagged({ by: seatOf(chosen), how: "chosen" }), chosen);
  world.remove(world.root, Vacancy);
});
