import { suggest } from "trifulca";
import type { MoveFile } from "./fighter-file.ts";
import type { Blow } from "./kit.ts";
import type { Anchor, Capsule, PoseBaker } from "./poses.ts";
import { MOVES, type MoveGroup } from "./states.ts";

/** A part of a state that lasts from one of its ticks through another. */
export interface Span {
  readonly fromTick: number;
  readonly toTick: number;
}

export interface Hitbox extends Span, Capsule, Blow {
  readonly again: boolean;
  readonly grab: boolean;
}

export interface Move extends Readonly<Omit<MoveFile, "hitboxes" | "throw" | "clip" | "ticks">> {
  /** An added move counts as a special, unless `next` leads to it from another kind. */
  readonly group: MoveGroup;
  /** Where several touch a victim at once, the first counts. */
  readonly hitboxes: readonly Hitbox[];
  readonly throw: (Blow & { readonly tick: number; readonly carrier: Anchor | undefined }) | undefined;
}

export function covers({ fromTick, toTick }: Span, ticks: number): boolean {
  return ticks >= fromTick && ticks <= toTick;
}

const GROUPS: readonly MoveGroup[] = ["ground", "aerial", "throw", "special"];

function groupOf(
  name: string,
  moves: Readonly<Record<string, MoveFile>>,
  seen: readonly string[] = [],
): MoveGroup {
  const own = GROUPS.find((group) => MOVES[group].some((member) => member === name));
  if (own) return own;
  const before = Object.keys(moves).find(
    (other) => moves[other]?.next?.move === name && !seen.includes(other),
  );
  return before === undefined ? "special" : groupOf(before, moves, [...seen, name]);
}

function blowOf(given: NonNullable<MoveFile["throw"]> | MoveFile["hitboxes"][number]): Blow {
  const { damage = 0, angle = 0, base = 0, growth = 0, shieldDamage, outward, element } = given;
  return { damage, angle, base, growth, shieldDamage, outward, element };
}

/** Refuses any moment that lies outside the move. */
function checkTimeline(file: MoveFile, ticks: number, path: string): void {
  const check = (key: string, tick: number | undefined, least = 0): void => {
    if (tick === undefined || (tick >= least && tick < ticks)) return;
    throw new Error(
      `${path}.${key} must be from ${least} to the move's last tick (${ticks - 1}), not ${tick}`,
    );
  };
  for (const key of ["hitboxes", "armour", "intangible", "velocity"] as const) {
    for (const [index, { fromTick, toTick }] of file[key].entries()) {
      check(`${key}[${index}].fromTick`, fromTick);
      // A span that is not a hitbox is often meant to last "to the end".
      check(`${key}[${index}].toTick`, key === "hitboxes" || toTick !== ticks ? toTick : undefined, fromTick);
    }
  }
  check("chargeTick", file.chargeTick);
  check("ledgeTick", file.ledgeTick);
  check("next.fromTick", file.next?.fromTick);
  check("throw.tick", file.throw?.tick, 1);
}

/** `path` is that of the move in its file, and leads an error. */
export function buildMove(
  [name, file]: readonly [string, MoveFile],
  moves: Readonly<Record<string, MoveFile>>,
  ticks: number,
  baker: PoseBaker,
  path: string,
): Move {
  checkTimeline(file, ticks, path);
  const group = groupOf(name, moves);
  const { next, throw: thrown } = file;
  if (next && !Object.hasOwn(moves, next.move)) {
    throw new Error(
      `${path}.next.move "${next.move}" is not a move; ${suggest(next.move, Object.keys(moves))}`,
    );
  }
  if (group === "throw" && !thrown) throw new Error(`${path}.throw is missing; it says when and how hard`);
  return {
    ...file,
    group,
    hitboxes: file.hitboxes.map((hitbox, index) => ({
      fromTick: hitbox.fromTick,
      toTick: hitbox.toTick,
      ...baker.capsule(hitbox, `${path}.hitboxes[${index}]`),
      ...blowOf(hitbox),
      again: hitbox.again === true,
      grab: hitbox.grab === true,
    })),
    throw: thrown && {
      ...blowOf(thrown),
      tick: thrown.tick,
      carrier: thrown.bone === undefined ? undefined : baker.anchor(thrown.bone, `${path}.throw.bone`),
    },
  };
}
