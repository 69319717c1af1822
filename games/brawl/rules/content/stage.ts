import { type Assets, type ConvexShape, circleShape, Solids, segmentShape } from "trifulca";
import { Terrain } from "trifulca/terrain";
import * as z from "zod/mini";
import { MOST_CRATES, MOST_PLATFORMS, MOST_PLAYERS, STAGE_REACH } from "../components.ts";
import { messageOf } from "../message-of.ts";
import { type Bulk, bulkOf } from "../stage/props.ts";
import { buildKit, type Kit, kitKeys } from "./kit.ts";
import { between, flag, heading, list, parseFile, point, record, text, whole } from "./parse.ts";

const PROBE = circleShape(0.05);
/** Metres. Feet that are sunk by less than this are simply pushed out. */
const KNEE_HEIGHT = 0.3;

/** The limits of each side of a prop. */
export const PROP_METRES = { least: 0.2, most: 3 };

const coordinate = between(-STAGE_REACH, STAGE_REACH);
const atMost = (count: number): z.core.$ZodCheck<unknown[]> =>
  z.maxLength(count, { error: `must be a list of at most ${count}` });

const place = z.tuple([coordinate, coordinate, between(-16, 16)], { error: "must be a place, [x, y, z]" });
const side = between(PROP_METRES.least, PROP_METRES.most);
const propFile = record({
  node: text,
  at: place,
  size: z.tuple([side, side, side], { error: "must be [width, height, depth]" }),
});

const pieceFile = record({
  points: list(point(STAGE_REACH), 3),
  material: z.optional(text),
  core: z.optional(flag),
  modelled: z.optional(flag),
}).check(
  z.refine(({ core, modelled }) => core || !modelled, {
    error: 'must have "core": true if it is modelled, since a model cannot be carved',
  }),
);

const platformFile = record({
  left: coordinate,
  right: coordinate,
  y: coordinate,
  node: z.optional(text),
  path: z.optional(
    record({
      points: list(point(STAGE_REACH), 2),
      ticks: whole(10, 36_000),
      waitTicks: z._default(whole(0, 36_000), 0),
    }),
  ),
}).check(z.refine(({ left, right }) => left < right, { error: "must have left less than right" }));

export const stageFile = record({
  ...heading,
  terrain: list(pieceFile, 1).check(
    z.refine((pieces) => pieces.some(({ core }) => core), {
      error: 'must have a piece with "core": true, so that a match can always finish',
    }),
  ),
  depth: record({ back: between(-16, -0.5), front: between(0.5, 16) }),
  platforms: z._default(list(platformFile, 0).check(atMost(MOST_PLATFORMS)), []),
  crates: z._default(list(place, 0).check(atMost(MOST_CRATES)), []),
  props: z._default(list(propFile, 0).check(atMost(MOST_CRATES)), []),
  mainFloor: z.optional(
    record({ left: coordinate, right: coordinate, y: coordinate }).check(
      z.refine(({ left, right }) => left < right, { error: "must have left less than right" }),
    ),
  ),
  spawns: list(point(STAGE_REACH), MOST_PLAYERS),
  respawn: point(STAGE_REACH),
  blastLines: record({ left: coordinate, right: coordinate, bottom: coordinate, top: coordinate }),
  ...kitKeys,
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
type StageFile = z.infer<typeof stageFile>;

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

export interface Platform extends Readonly<z.infer<typeof platformFile>> {
  readonly shape: ConvexShape;
}

/** A stage's folder, ready to play. docs/brawl-content.md explains each key. */
export interface Stage
  extends Kit,
    Readonly<Omit<StageFile, keyof Kit | "format" | "terrain" | "platforms" | "props">> {
  /** The terrain as the file gives it. */
  readonly pieces: StageFile["terrain"];
  readonly terrain: Terrain;
  readonly platforms: readonly Platform[];
  readonly props: readonly (Readonly<z.infer<typeof propFile>> & Bulk)[];
  /** What is left to fight on however much is carved: `mainFloor`, or the width and the top of the widest core. */
  readonly core: Floor;
}

export function isInside({ left, right, bottom, top }: BlastLines, x: number, y: number): boolean {
  return x > left && x < right && y > bottom && y < top;
}

function terrainOf(pieces: StageFile["terrain"], path: string): Terrain {
  try {
    return new Terrain(pieces.map(({ points, core }) => ({ points, core })));
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  }
}

function extentOf({ points }: StageFile["terrain"][number]): Floor {
  const xs = points.map(([x]) => x);
  return { left: Math.min(...xs), right: Math.max(...xs), y: Math.max(...points.map(([, y]) => y)) };
}

/** Refuses a spawn from which a fighter would fall to its end, and a place that is buried. */
function checkPlaces(file: StageFile, terrain: Terrain, path: string): void {
  const solids = new Solids(terrain.uncut.solids);
  const refuseBuried = (key: string, x: number, y: number): void => {
    if (solids.overlapping(PROBE, x, y).length > 0) throw new Error(`${path}: ${key} is inside the terrain`);
  };
  for (const [index, [x, feetY]] of file.spawns.entries()) {
    const y = feetY + KNEE_HEIGHT;
    refuseBuried(`spawns[${index}]`, x, y);
    const isOverPlatform = file.platforms.some((floor) => {
      const [dx, dy] = floor.path?.points[0] ?? [0, 0];
      return x >= floor.left + dx && x <= floor.right + dx && y >= floor.y + dy;
    });
    if (!isOverPlatform && !solids.sweep(PROBE, x, y, 0, file.blastLines.bottom - y))
      throw new Error(`${path}: spawns[${index}] has no floor under it`);
  }
  refuseBuried("respawn", file.respawn[0], file.respawn[1] + KNEE_HEIGHT);
  for (const [index, [x, y]] of file.crates.entries()) refuseBuried(`crates[${index}]`, x, y);
  for (const [index, { at }] of file.props.entries()) refuseBuried(`props[${index}].at`, at[0], at[1]);
}

export async function loadStage(assets: Assets, folder: string): Promise<Stage> {
  const path = `${folder}/stage.json`;
  const file = parseFile(stageFile, path, await assets.json(path));
  const terrain = terrainOf(file.terrain, path);
  checkPlaces(file, terrain, path);
  return {
    ...file,
    ...buildKit(folder, file),
    pieces: file.terrain,
    terrain,
    platforms: file.platforms.map((platform) => ({
      ...platform,
      shape: segmentShape(platform.left, platform.y, platform.right, platform.y),
    })),
    props: file.props.map((prop) => ({ ...prop, ...bulkOf(prop.size) })),
    core:
      file.mainFloor ??
      file.terrain
        .filter(({ core }) => core)
        .map(extentOf)
        .reduce((widest, floor) => (floor.right - floor.left > widest.right - widest.left ? floor : widest)),
  };
}
