/** The form of a `fighter.json`. docs/brawl-content.md explains each key. */
import * as z from "zod/mini";
import { MOST_AIR_JUMPS } from "../components.ts";
import { blowKeys, kitKeys } from "./kit.ts";
import { among, between, flag, heading, list, named, point, record, text, whole } from "./parse.ts";

export const LONGEST_MOVE_TICKS = 600;
const MOST_HURTBOXES = 12;
const REACH = 8;

const moment = whole(0, LONGEST_MOVE_TICKS);
const span = { fromTick: moment, toTick: moment };
const end = z.union([text, point(REACH)], { error: "must be a bone's name or a point, [forward, up]" });
const capsule = { at: end, to: z.optional(end), offset: z.optional(point(REACH)), radius: between(0.05, 4) };
/** A grab and a pummel have no use for most of a blow. */
const someBlow = {
  ...blowKeys,
  damage: z.optional(blowKeys.damage),
  angle: z.optional(blowKeys.angle),
  base: z.optional(blowKeys.base),
  growth: z.optional(blowKeys.growth),
};
const range = z.tuple([between(-56, 56), between(-56, 56)], { error: "must be [least, most]" });

const hitboxFile = record({
  ...span,
  ...capsule,
  ...someBlow,
  again: z.optional(flag),
  grab: z.optional(flag),
}).check(
  z.superRefine((hitbox, context) => {
    for (const key of ["damage", "angle", "base", "growth"] as const) {
      if (hitbox.grab || hitbox[key] !== undefined) continue;
      context.addIssue({
        code: "custom",
        path: [key],
        message: "must be given unless this is a grab",
        input: undefined,
      });
    }
  }),
);

export const moveFile = record({
  clip: z.optional(text),
  ticks: z.optional(whole(2, LONGEST_MOVE_TICKS)),
  hitboxes: z._default(list(hitboxFile, 0), []),
  armour: z._default(list(record({ ...span, knockback: between(1, 1000) }), 0), []),
  intangible: z._default(list(record(span), 0), []),
  velocity: z._default(
    list(record({ ...span, forward: z.optional(between(-60, 60)), up: z.optional(between(-60, 60)) }), 0),
    [],
  ),
  chargeTick: z.optional(moment),
  next: z.optional(record({ fromTick: moment, move: text })),
  landingLagTicks: z.optional(whole(1, 120)),
  helpless: z.optional(flag),
  ledgeTick: z.optional(moment),
  throw: z.optional(record({ tick: whole(1, LONGEST_MOVE_TICKS), bone: z.optional(text), ...someBlow })),
  hint: z.optional(
    record({
      as: among(["attack", "shot", "counter", "recovery"]),
      forward: z._default(range, [0, 1]),
      up: z._default(range, [0, 1]),
      holdTicks: z.optional(moment),
    }),
  ),
});

export const fighterFile = record({
  ...heading,
  weight: between(20, 300),
  body: record({ radius: between(0.1, 2), height: between(0.2, 4) }).check(
    z.refine(({ radius, height }) => height >= 2 * radius, {
      error: "must be at least as tall as it is wide",
    }),
  ),
  ground: record({
    walkSpeed: between(0.5, 30),
    speed: between(1, 30),
    acceleration: between(5, 500),
    friction: between(5, 500),
  }),
  air: record({
    speed: between(1, 30),
    acceleration: between(5, 500),
    friction: between(0, 500),
    gravity: between(5, 200),
    fallSpeed: between(1, 60),
    fastFallSpeed: between(1, 60),
  }),
  jump: record({
    squatTicks: whole(1, 20),
    shortHeight: between(0.1, 10),
    fullHeight: between(0.1, 10),
    doubleHeight: between(0.1, 10),
    airJumps: whole(0, MOST_AIR_JUMPS),
    landingLagTicks: whole(1, 120),
  }),
  hurtboxes: list(record(capsule), 1).check(
    z.maxLength(MOST_HURTBOXES, { error: `must have at most ${MOST_HURTBOXES} capsules` }),
  ),
  moves: named(moveFile),
  clips: z._default(named(text), {}),
  ...kitKeys,
});

export type FighterFile = z.infer<typeof fighterFile>;
export type MoveFile = z.infer<typeof moveFile>;
export type CapsuleFile = FighterFile["hurtboxes"][number];
