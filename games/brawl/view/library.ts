import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import type { Assets } from "trifulca";
import type { ViewContext } from "trifulca/client";
import type { Content, FighterKind, Kit, Stage } from "../rules/index.ts";
import { messageOf } from "../rules/message-of.ts";
import { loadModel } from "./materials/load-model.ts";
import { Materials } from "./materials/materials.ts";
import { Shading } from "./materials/shading.ts";
import { Crates } from "./scenery/crates.ts";
import { FINE_DAY, readLook, type StageLook } from "./scenery/look-file.ts";
import { Scenery, type StagePlan } from "./scenery/scenery.ts";

/** A model as it is in its file, and what dresses it. It is shared: clone what is to be shown. */
export interface Art {
  readonly model: GLTF;
  readonly materials: Materials;
}

export async function loadFighterArt(assets: Assets, folder: string, shading: Shading): Promise<Art> {
  const [model, materials] = await Promise.all([
    loadModel(assets, `${folder}/model.glb`),
    Materials.load(assets, folder, shading),
  ]);
  return { model, materials };
}

function planOf(stage: Stage): StagePlan {
  return { ...stage, terrain: stage.pieces.map(({ material = "", ...piece }) => ({ ...piece, material })) };
}

/**
 * The art of a page. Fighters are there from the start, since the rules have fetched their models already. The rest
 * is fetched when it is first asked for, and is undefined until it comes, or for good if it cannot be read.
 */
export class Library {
  /** Why some of the art is missing. */
  readonly problems: string[] = [];
  private readonly asked = new Set<string>();
  private readonly pending = new Set<string>();
  /** Art is kept by its folder: a thing's kit is not the same object as its fighter or stage. */
  private readonly stages = new Map<string, Scenery>();
  private readonly looks = new Map<string, StageLook>();
  private readonly standIns = new Map<string, Scenery>();
  private readonly thingModels = new Map<string, Art>();
  private loadedCrates: Crates | undefined;

  private constructor(
    private readonly assets: Assets,
    readonly shading: Shading,
    private readonly fighters: Map<string, Art>,
  ) {}

  static async load({ assets, content, settings }: ViewContext<Content>): Promise<Library> {
    const library = new Library(assets, new Shading(settings.quality), new Map());
    await Promise.all([...content.fighters.values()].map(({ folder }) => library.loadFighter(folder)));
    return library;
  }

  /** Loads again what is in use of these folders, whose files have changed. What cannot be read stays as it was. */
  async refresh(folders: readonly string[], { stages }: Content): Promise<void> {
    this.problems.length = 0;
    const refreshOne = async (folder: string): Promise<void> => {
      const stage = [...stages.values()].find((each) => each.folder === folder);
      this.standIns.delete(folder);
      if (this.fighters.has(folder)) await this.loadFighter(folder);
      else if (this.asked.has(folder)) await (stage ? this.loadScenery(stage) : this.loadCrates());
      if (this.asked.has(`${folder}/things.glb`)) await this.loadThings(folder);
    };
    await Promise.all(
      folders.map((folder) => refreshOne(folder).catch((cause: unknown) => this.report(folder, cause))),
    );
  }

  fighter(kind: FighterKind): Art {
    const art = this.fighters.get(kind.folder);
    if (!art) throw new Error(`${kind.folder} is not in the content`);
    return art;
  }

  scenery(stage: Stage): Scenery | undefined {
    this.fetchOnce(stage.folder, () => this.loadScenery(stage));
    return this.stages.get(stage.folder);
  }

  /** Whether a stage's scenery has been asked for, and has neither come nor failed. */
  isComing({ folder }: Stage): boolean {
    return this.pending.has(folder);
  }

  /** What to play on without a stage's scenery. Its small `look.json` comes first, and gives it its own sky. */
  standIn(stage: Stage): Scenery {
    const { folder } = stage;
    const plain =
      this.standIns.get(folder) ??
      Scenery.plain(planOf(stage), this.looks.get(folder) ?? FINE_DAY, this.shading);
    this.standIns.set(folder, plain);
    return plain;
  }

  /** The things of a fighter, or of a stage whose scenery has come. */
  things({ folder }: Kit): Art | undefined {
    if (!this.fighters.has(folder) && !this.stages.has(folder)) return undefined;
    this.fetchOnce(`${folder}/things.glb`, () => this.loadThings(folder));
    return this.thingModels.get(folder);
  }

  crates(): Crates | undefined {
    this.fetchOnce("props/crate", () => this.loadCrates());
    return this.loadedCrates;
  }

  private async loadFighter(folder: string): Promise<void> {
    this.fighters.set(folder, await loadFighterArt(this.assets, folder, this.shading));
  }

  private async loadScenery(stage: Stage): Promise<void> {
    const { assets, shading } = this;
    const { folder } = stage;
    const look = readLook(assets, folder).then((read) => {
      this.looks.set(folder, read);
      this.standIns.delete(folder);
      return read;
    });
    this.stages.set(folder, await Scenery.load(assets, planOf(stage), look, shading));
    this.standIns.delete(folder);
  }

  private async loadThings(folder: string): Promise<void> {
    const materials = (this.fighters.get(folder) ?? this.stages.get(folder))?.materials;
    const path = `${folder}/things.glb`;
    if (materials && this.assets.paths.includes(path))
      this.thingModels.set(folder, { model: await loadModel(this.assets, path), materials });
  }

  private async loadCrates(): Promise<void> {
    this.loadedCrates = await Crates.load(this.assets, this.shading);
  }

  private report(key: string, cause: unknown): void {
    console.warn(cause);
    const why = messageOf(cause);
    this.problems.push(`Some art is missing. ${why.includes(key) ? why : `${key}: ${why}`}`);
  }

  private fetchOnce(key: string, load: () => Promise<void>): void {
    if (this.asked.has(key)) return;
    this.asked.add(key);
    this.pending.add(key);
    load()
      .finally(() => this.pending.delete(key))
      .catch((cause: unknown) => this.report(key, cause));
  }
}
