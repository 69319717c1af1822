import { type ConvexShape, mirrorShape, segmentShape } from "trifulca";
import * as z from "zod/mini";
import type { MoveName } from "../actions.ts";
import { MOST_HIT_DAMAGE } from "../effects.ts";
import { between, heading, list, parseFile, point, record, whole } from "./parse.ts";

const LONGEST_MOVE_TICKS = 600;
const span = { fromTick: whole(1, LONGEST_MOVE_TICKS), toTick: whole(1, LONGEST_MOVE_TICKS) };

const hitboxFile = record({
  ...span,
  at: point(4),
  to: z.optional(point(4)),
  radius: between(0.05, 4),
  damage: whole(1, MOST_HIT_DAMAGE),
  angle: between(-180, 180),
  base: between(0, 200),
  growth: between(0, 300),
});

const riseFile = record({ ...span, speed: between(1, 40), steerSpeed: between(0, 20) });

/** A part of a move that lasts from one of its ticks through another. */
interface Span {
  readonly fromTick: number;
  readonly toTick: number;
}

const moveFile = record({
  ticks: whole(2, LONGEST_MOVE_TICKS),
  landingLagTicks: z.optional(whole(1, 120)),
  rise: z.optional(riseFile),
  hitboxes: list(hitboxFile, 0),
}).check(
  z.superRefine(({ ticks, rise, hitboxes }, context) => {
    const check = ({ fromTick, toTick }: Span, ...path: (string | number)[]): void => {
      if (fromTick <= toTick && toTick < ticks) return;
      const message = `must be from fromTick (${fromTick}) to the move's last tick (${ticks - 1})`;
      context.addIssue({ code: "custom", path: [...path, "toTick"], message, input: toTick });
    };
    if (rise) check(rise, "rise");
    for (const [index, hitbox] of hitboxes.entries()) check(hitbox, "hitboxes", index);
  }),
);

const fighterFile = record({
  ...heading,
  weight: between(20, 300),
  body: record({ radius: between(0.1, 2), height: between(0.2, 4) }).check(
    z.refine(({ radius, height }) => height >= 2 * radius, {
      error: "must be at least as tall as it is wide",
    }),
  ),
  ground: record({ speed: between(1, 30), acceleration: between(5, 500), friction: between(5, 500) }),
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
    landingLagTicks: whole(1, 120),
  }),
  moves: record({
    jab: moveFile,
    sideSmash: moveFile,
    upSmash: moveFile,
    downSweep: moveFile,
    neutralAir: moveFile,
    forwardAir: moveFile,
    backAir: moveFile,
    upAir: moveFile,
    downAir: moveFile,
    recovery: moveFile,
  } satisfies Record<MoveName, unknown>),
});

/** A circle or capsule, relative to the feet, with its shape for either way of facing. */
export interface Hitbox extends Readonly<z.infer<typeof hitboxFile>> {
  readonly right: ConvexShape;
  readonly left: ConvexShape;
}

export interface Move extends Readonly<Omit<z.infer<typeof moveFile>, "hitboxes">> {
  /** Where several touch a victim at once, the first counts. */
  readonly hitboxes: readonly Hitbox[];
}

/** A `fighter.json`, ready to play. docs/brawl.md explains each key. */
export interface FighterKind extends Readonly<Omit<z.infer<typeof fighterFile>, "moves">> {
  /** Its path among the assets, such as `fighters/ember`. */
  readonly folder: string;
  /** The capsule that moves and is hit, with its origin at the feet. */
  readonly shape: ConvexShape;
  readonly moves: Readonly<Record<MoveName, Move>>;
}

export function covers({ fromTick, toTick }: Span, ticks: number): boolean {
  return ticks >= fromTick && ticks <= toTick;
}

function buildMove(move: z.infer<typeof moveFile>): Move {
  const hitboxes = move.hitboxes.map((hitbox): Hitbox => {
    const right = segmentShape(...hitbox.at, ...(hitbox.to ?? hitbox.at), hitbox.radius);
    return { ...hitbox, right, left: mirrorShape(right) };
  });
  return { ...move, hitboxes };
}

export function parseFighter(folder: string, json: unknown): FighterKind {
  const file = parseFile(fighterFile, `${folder}/fighter.json`, json);
  const { body, moves } = file;
  return {
    ...file,
    folder,
    shape: segmentShape(0, body.radius, 0, body.height - body.radius, body.radius),
    moves: {
      jab: buildMove(moves.jab),
      sideSmash: buildMove(moves.sideSmash),
      upSmash: buildMove(moves.upSmash),
      downSweep: buildMove(moves.downSweep),
      neutralAir: buildMove(moves.neutralAir),
      forwardAir: buildMove(moves.forwardAir),
      backAir: buildMove(moves.backAir),
      upAir: buildMove(moves.upAir),
      downAir: buildMove(moves.downAir),
      recovery: buildMove(moves.recovery),
    },
  };
}
