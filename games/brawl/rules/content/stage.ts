import { polygonShape, type SolidInit, Solids, segmentShape } from "trifulca";
import * as z from "zod/mini";
import { MOST_PLAYERS, STAGE_REACH } from "../components.ts";
import { between, heading, list, parseFile, point, record } from "./parse.ts";

const coordinate = between(-STAGE_REACH, STAGE_REACH);

const stageFile = record({
  ...heading,
  solids: list(record({ points: list(point(STAGE_REACH), 3) }), 1),
  platforms: list(
    record({ left: coordinate, right: coordinate, y: coordinate }).check(
      z.refine(({ left, right }) => left < right, { error: "must have left less than right" }),
    ),
    0,
  ),
  spawns: list(point(STAGE_REACH), MOST_PLAYERS),
  respawn: point(STAGE_REACH),
  blastLines: record({ left: coordinate, right: coordinate, bottom: coordinate, top: coordinate }),
}).check(
  z.superRefine(({ spawns, respawn, blastLines }, context) => {
    const check = (at: readonly [number, number], ...path: (string | number)[]): void => {
      if (isInside(blastLines, ...at)) return;
      context.addIssue({ code: "custom", path, message: "must lie inside blastLines", input: at });
    };
    for (const [index, spawn] of spawns.entries()) check(spawn, "spawns", index);
    check(respawn, "respawn");
  }),
);

export interface BlastLines {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

/** A level stretch to stand on. */
export interface Floor {
  readonly left: number;
  readonly right: number;
  readonly y: number;
}

/** A `stage.json`, ready to play. docs/brawl.md explains each key. */
export interface Stage extends Readonly<z.infer<typeof stageFile>> {
  /** Its path among the assets, such as `stages/skyruin`. */
  readonly folder: string;
  /** The solids and the platforms. */
  readonly collision: Solids;
  /** The top of the widest solid: where a fighter who is knocked off must get back to. */
  readonly mainFloor: Floor;
}

export function isInside({ left, right, bottom, top }: BlastLines, x: number, y: number): boolean {
  return x > left && x < right && y > bottom && y < top;
}

export function parseStage(folder: string, json: unknown): Stage {
  const path = `${folder}/stage.json`;
  const file = parseFile(stageFile, path, json);
  const solids = file.solids.map(({ points }, index): SolidInit => {
    try {
      return { shape: polygonShape(points) };
    } catch (error) {
      throw new Error(`${path}: solids[${index}].points: ${error instanceof Error ? error.message : error}`);
    }
  });
  const platforms = file.platforms.map(
    ({ left, right, y }): SolidInit => ({ shape: segmentShape(left, y, right, y), oneWay: true }),
  );
  const mainFloor = solids
    .map(({ shape }): Floor => ({ left: shape.minX, right: shape.maxX, y: shape.maxY }))
    .reduce((widest, floor) => (floor.right - floor.left > widest.right - widest.left ? floor : widest));
  return { ...file, folder, collision: new Solids([...solids, ...platforms]), mainFloor };
}
