import { type ConvexShape, segmentShape, suggest, TICKS_PER_SECOND } from "trifulca";
import type { Rig, RigClip } from "trifulca/models";
import { type FighterFile, fighterFile, LONGEST_MOVE_TICKS } from "./fighter-file.ts";
import { buildKit, type Kit } from "./kit.ts";
import { buildMove, type Move, type Span } from "./move.ts";
import { parseFile } from "./parse.ts";
import { type Capsule, PoseBaker, type Poses } from "./poses.ts";
import { COMMON, MOVES } from "./states.ts";

const MOST_ADDED_MOVES = 40;
/** Metres. A bone further away than this is a sign of a model in other units. */
const LONGEST_REACH = 32;

/** One thing that a fighter can be doing: a common state or a move. */
export interface State {
  /** Its place in the kind's `states`. */
  readonly index: number;
  readonly name: string;
  readonly clip: string;
  /** How long it lasts, or 0 if that is not fixed. */
  readonly ticks: number;
  readonly loops: boolean;
  /** Whether input can start anything else. */
  readonly free: boolean;
  readonly intangible: readonly Span[];
  readonly move: Move | undefined;
  /** Its clip, stretched to `ticks` if that is fixed. */
  readonly poses: Poses;
  /** The names of the hooks by which a script takes it over. */
  readonly stateHook: string;
  readonly controlHook: string;
}

/** A fighter's folder, ready to play. */
export interface FighterKind
  extends Kit,
    Readonly<Pick<FighterFile, "name" | "description" | "weight" | "body" | "ground" | "air" | "jump">> {
  /** The capsule that moves, with its origin at the feet. */
  readonly shape: ConvexShape;
  readonly hurtboxes: readonly Capsule[];
  /** The common states, which have the same places in every kind, and then the moves. */
  readonly states: readonly State[];
  readonly statesByName: ReadonlyMap<string, State>;
}

type Draft = Omit<State, "index" | "poses" | "stateHook" | "controlHook"> & { readonly source: RigClip };

function clipNamed({ clips }: Rig, name: string, path: string): RigClip {
  const clip = clips.get(name);
  if (clip) return clip;
  throw new Error(
    `${path} needs the clip "${name}", which is not in the model; ${suggest(name, [...clips.keys()])}`,
  );
}

function ticksOf({ seconds }: RigClip): number {
  return Math.max(2, Math.min(LONGEST_MOVE_TICKS, Math.round(seconds * TICKS_PER_SECOND)));
}

function commonStates({ clips }: FighterFile, rig: Rig, path: string): Draft[] {
  const names = COMMON.map(([name]) => name);
  const stray = Object.keys(clips).find((name) => !names.includes(name));
  if (stray) throw new Error(`${path}: clips.${stray} is not a common state; ${suggest(stray, names)}`);
  return COMMON.map(([name, { clip: usual = name, ticks = 0, loops = false, free = false, intangible }]) => {
    const clip = clips[name] ?? clips[usual] ?? usual;
    const spans = intangible ? [{ fromTick: intangible[0], toTick: intangible[1] }] : [];
    const source = clipNamed(rig, clip, `${path}: the state ${name}`);
    return { name, clip, ticks, loops, free, intangible: spans, move: undefined, source };
  });
}

function moveStates({ moves }: FighterFile, rig: Rig, baker: PoseBaker, path: string): Draft[] {
  const needed: readonly string[] = Object.values(MOVES).flat();
  const missing = needed.filter((name) => !Object.hasOwn(moves, name));
  if (missing.length > 0) throw new Error(`${path}: moves lacks ${missing.join(", ")}`);
  if (Object.keys(moves).length > needed.length + MOST_ADDED_MOVES) {
    throw new Error(`${path}: moves adds more than ${MOST_ADDED_MOVES} to those that every fighter has`);
  }
  return Object.entries(moves).map(([name, file]) => {
    const here = `${path}: moves.${name}`;
    if (COMMON.some(([common]) => common === name)) throw new Error(`${here} has the name of a common state`);
    const { clip = name } = file;
    const source = clipNamed(rig, clip, here);
    const { ticks = ticksOf(source) } = file;
    const move = buildMove([name, file], moves, ticks, baker, here);
    return { name, clip, ticks, loops: false, free: false, intangible: move.intangible, move, source };
  });
}

/** Checks a `fighter.json` against its model, and bakes its poses. */
export function buildFighter(folder: string, json: unknown, rig: Rig): FighterKind {
  const path = `${folder}/fighter.json`;
  const file = parseFile(fighterFile, path, json);
  const baker = new PoseBaker(rig);
  const hurtboxes = file.hurtboxes.map((capsule, index) =>
    baker.capsule(capsule, `${path}: hurtboxes[${index}]`),
  );
  const drafts = [...commonStates(file, rig, path), ...moveStates(file, rig, baker, path)];

  const states = drafts.map(({ source, ...draft }, index): State => {
    const { name, clip } = draft;
    const poses = baker.bake(source, draft.ticks || ticksOf(source));
    if (!(poses.reach <= LONGEST_REACH)) {
      throw new Error(
        `${folder}/model.glb: in the clip "${clip}" a bone is over ${LONGEST_REACH} m from the feet; model in metres`,
      );
    }
    return { ...draft, index, poses, stateHook: `states.${name}`, controlHook: `controls.${name}` };
  });
  const { name, description, weight, body, ground, air, jump } = file;
  return {
    ...buildKit(folder, file),
    ...{ name, description, weight, body, ground, air, jump },
    shape: segmentShape(0, body.radius, 0, body.height - body.radius, body.radius),
    hurtboxes,
    states,
    statesByName: new Map(states.map((state) => [state.name, state])),
  };
}
