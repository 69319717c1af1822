/** Turns fighters into the plain points and boxes that the camera takes. */
import {
  type Actor,
  type BrawlView,
  DEBRIS_TICKS,
  Debris,
  type MatchState,
  type Stage,
  stageOf,
  Thing,
  thingKindOf,
  tickOf,
} from "../rules/index.ts";
import { type Box, emptyBox, include } from "./camera/framing.ts";
import type { LocalPlayer } from "./camera/lens.ts";
import { type Arena, fightBox, followedPoint, type Subject } from "./camera/subjects.ts";
import type { Entrant } from "./roster.ts";
import { seatColour } from "./seat-colours.ts";

/** How long the place of a KO stays in the picture. */
export const KO_LINGER_TICKS = 40;
/** The camera looks this far along a fighter's way. */
const LEAD_SECONDS = 0.25;

const WARNING_ROOM_METRES = 1.5;
/** The place where a piece of the stage broke off is shown for this long, with this much around it. */
const BREAK_LINGER_TICKS = 55;
const BREAK_ROOM_METRES = 2.5;

const layouts = new WeakMap<Stage, Arena>();

/** A stage as the camera sees it. Unless it is given, the main floor spans the uncarved terrain, at the height of the lowest spawn. */
export function layoutOf(stage: Stage): Arena {
  const known = layouts.get(stage);
  if (known) return known;
  const { pieces, spawns, platforms, blastLines } = stage;
  const xs = pieces.flatMap(({ points }) => points.map(([x]) => x));
  const y = Math.min(...spawns.map((spawn) => spawn[1]));
  const mainFloor = stage.mainFloor ?? { left: Math.min(...xs), right: Math.max(...xs), y };
  const layout = { mainFloor, platforms, blastLines };
  layouts.set(stage, layout);
  return layout;
}

/** A jump is framed by its peak, which stays put. A fall is followed only where no floor will end it. */
function subjectOf({ mainFloor }: Arena, { body, kind }: Actor): Subject {
  const toPeak = Math.max(0, body.vy) ** 2 / (2 * kind.air.gravity);
  const fall = body.y < mainFloor.y ? Math.min(0, body.vy) : 0;
  return {
    x: body.x,
    y: body.y,
    tall: kind.body.height,
    aheadX: body.x + (body.vx / 2 + body.launchX) * LEAD_SECONDS,
    aheadY: body.y + toPeak + (fall + body.launchY) * LEAD_SECONDS,
  };
}

/** The box that frames a fight, and the players for whom the screen may split. */
export function castOf(stage: Arena, entrants: readonly Entrant[]): { box: Box; locals: LocalPlayer[] } {
  const subjects: Subject[] = [];
  const locals: LocalPlayer[] = [];
  for (const entrant of entrants) {
    const { actor, seat, side, local } = entrant;
    if (actor.is("out") && actor.ticks > KO_LINGER_TICKS) continue;
    const subject = subjectOf(stage, actor);
    subjects.push(subject);
    if (local) locals.push({ id: seat, colour: seatColour(side), ...followedPoint(stage, subject) });
  }
  return { box: fightBox(stage, subjects), locals };
}

/** Widens a fight's box to hold each hazard that is giving its warning, which is of no use out of sight. */
export function includeWarnings(box: Box, world: BrawlView): void {
  for (const [, thing] of world.query(Thing)) {
    const { kit, animations, radius } = thingKindOf(world, thing);
    if (kit.folder === stageOf(world).folder && animations[thing.animation] === "warn")
      include(box, thing.x, thing.y, radius + WARNING_ROOM_METRES);
  }
}

/** Widens a fight's box to hold the start of each loose piece's fall, which would otherwise be behind the HUD. */
export function includeBreaks(box: Box, world: BrawlView): void {
  for (const [, { piece, untilTick }] of world.query(Debris)) {
    const loose = stageOf(world).terrain.of(world).loose[piece];
    if (loose && tickOf(world) < untilTick - DEBRIS_TICKS + BREAK_LINGER_TICKS)
      include(box, loose.x, loose.y, BREAK_ROOM_METRES, BREAK_ROOM_METRES);
  }
}

/** A close look at the winners, once the last KO has been seen. Until then it is undefined. */
export function victoryBox(match: MatchState, entrants: readonly Entrant[], time: number): Box | undefined {
  if (match.endTick === 0 || time < match.endTick + KO_LINGER_TICKS) return undefined;
  const box = emptyBox();
  for (const { seat, actor } of entrants) {
    if ((match.places[0] ?? 0) & (1 << seat)) include(box, actor.body.x, actor.body.y + 1.1, 2.8, 2.2);
  }
  return box.left < box.right ? box : undefined;
}
