/** What each gesture does to a hitbox: the keys that change, with undefined for one that goes. */
import { math } from "trifulca";
import type { MoveFile } from "../rules/content/fighter-file.ts";
import type { Capsule } from "../rules/content/poses.ts";
import { covers, Placed, placeCapsule, type State } from "../rules/index.ts";
import type { Bone, Spot } from "./edited-fighter.ts";

export type HitboxFile = MoveFile["hitboxes"][number];
export type Patch = { readonly [Key in keyof HitboxFile]?: HitboxFile[Key] | undefined };
type Pair = readonly [number, number];

const FEET = { x: 0, y: 0 };
const THINNEST_METRES = 0.05;

/** To the centimetre. Adding 0 turns −0 into 0. */
export const rounded = (metres: number): number => Math.round(metres * 100) / 100 + 0;
const plus = ([forward, up]: Pair, x: number, y: number): Pair => [rounded(forward + x), rounded(up + y)];

/** Where the rules put a capsule in one tick of a state, for a fighter at the origin who faces right. */
export function placedAt(state: State, tick: number, capsule: Capsule): Placed {
  return placeCapsule({ state, facing: 1, body: FEET }, tick * state.poses.stride, capsule, new Placed());
}

export function activeTicks(state: State, span: Pick<HitboxFile, "fromTick" | "toTick">): number[] {
  return Array.from({ length: state.ticks }, (_, tick) => tick).filter((tick) => covers(span, tick));
}

/** One that follows a bone goes on following it, at an offset. */
export function moved({ at, to, offset = [0, 0] }: HitboxFile, x: number, y: number): Patch {
  if (typeof at !== "string" && typeof to !== "string")
    return { at: plus(at, x, y), to: to && plus(to, x, y) };
  const sum = plus(offset, x, y);
  return { offset: sum[0] === 0 && sum[1] === 0 ? undefined : sum };
}

/** The nearest bone within `snapMetres` of where an end is put, or else that point. */
export function endAt(
  { offset = [0, 0] }: HitboxFile,
  { x, y }: Spot,
  bones: readonly Bone[],
  snapMetres: number,
): string | Pair {
  const away = (bone: Bone): number => Math.hypot(bone.x + offset[0] - x, bone.y + offset[1] - y);
  const [nearest] = bones.filter((bone) => away(bone) <= snapMetres).sort((a, b) => away(a) - away(b));
  return nearest?.name ?? plus([x, y], -offset[0], -offset[1]);
}

/** So that its edge passes through a spot. */
export function resized({ x1, y1, x2, y2 }: Placed, { x, y }: Spot): Patch {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = math.clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return { radius: Math.max(THINNEST_METRES, rounded(Math.hypot(x - x1 - along * dx, y - y1 - along * dy))) };
}

/** Slides a span, or one end of it, and keeps it within a move of `ticks`. */
export function retimed(
  { fromTick, toTick }: HitboxFile,
  part: "from" | "to" | "both",
  by: number,
  ticks: number,
): Patch {
  if (part === "from") return { fromTick: math.clamp(fromTick + by, 0, toTick) };
  if (part === "to") return { toTick: math.clamp(toTick + by, fromTick, ticks - 1) };
  const shift = math.clamp(by, -fromTick, ticks - 1 - toTick);
  return { fromTick: fromTick + shift, toTick: toTick + shift };
}

/** A hitbox that starts now, on the bone that is furthest forward. It takes the blow of `like`, or a light one. */
export function newHitbox(state: State, tick: number, bones: readonly Bone[], like?: HitboxFile): Patch {
  const [bone] = [...bones].sort((a, b) => b.x - a.x);
  const { damage = 5, angle = 45, base = 30, growth = 70, element } = like ?? {};
  return {
    fromTick: tick,
    toTick: Math.min(tick + 2, state.ticks - 1),
    at: bone?.name ?? [0.5, 1],
    radius: 0.3,
    ...(like?.grab ? { grab: true } : { damage, angle, base, growth }),
    element: element === "plain" ? undefined : element,
  };
}
