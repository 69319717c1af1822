import {
  AdditiveBlending,
  Color,
  DoubleSide,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshStandardMaterial,
  type Object3D,
  Uniform,
} from "three";
import type { Assets } from "trifulca";
import { Air } from "./air.ts";
import type { Costume } from "./costume.ts";
import { inCostume, shaderOf } from "./effects.ts";
import { plainRecipe, type Recipe, readRecipes } from "./materials-file.ts";
import { loadPictures, noPictures } from "./pictures.ts";
import { applyShader } from "./shader.ts";
import type { Shading } from "./shading.ts";
import type { Pictures } from "./triplanar.ts";

/** What draws terrain whose material has no recipe. */
const BARE_TERRAIN = { ground: 0xa89880, cut: 0x6a5a50, core: 0x565a70 };

/** The materials of one folder of content. */
export class Materials {
  /** A stage's scenery fills this in. */
  readonly air = new Air();
  private readonly shared = new Map<Material | string, Material>();
  private readonly sources = new WeakMap<Material, MeshStandardMaterial>();

  constructor(
    readonly shading: Shading,
    private readonly recipes: ReadonlyMap<string, Recipe>,
    private readonly pictures: Pictures,
  ) {}

  static async load(assets: Assets, folder: string, shading: Shading): Promise<Materials> {
    const recipes = await readRecipes(assets, folder);
    return new Materials(shading, recipes, await loadPictures(assets, folder, recipes.values()));
  }

  /** With no recipes, and so no pictures. */
  static plain(shading: Shading): Materials {
    return new Materials(shading, new Map(), noPictures);
  }

  /** Those that have a recipe. */
  get names(): string[] {
    return [...this.recipes.keys()];
  }

  /**
   * Replaces the glTF materials under `root`, which may be dressed already. One without a recipe is `lit`, or
   * with a costume `character`. A costume gets materials of its own, which are returned: dispose of them with it.
   */
  dress(root: Object3D, costume?: Costume): Material[] {
    const own = new Map<Material, Material>();
    const made = costume ? own : this.shared;
    root.traverse((mesh) => {
      if (!(mesh instanceof Mesh)) return;
      const source: unknown = this.sources.get(mesh.material) ?? mesh.material;
      if (!(source instanceof MeshStandardMaterial)) return;
      const recipe = this.recipes.get(source.name) ?? plainRecipe(costume ? "character" : "lit");
      const material = made.get(source) ?? this.make(recipe, source, false, costume);
      made.set(source, material);
      this.sources.set(material, source);
      mesh.material = material;
    });
    return [...own.values()];
  }

  /** The material for a terrain's ground, for a face where it was cut, or for a core. */
  terrain(name: string, part: keyof typeof BARE_TERRAIN): Material {
    const own = this.recipes.get(name);
    const cut = part === "cut" && own?.effect === "triplanar" ? own.cut : undefined;
    const recipe = this.recipes.get(cut ?? name);
    const key = recipe ? `recipe ${cut ?? name}` : part;
    const known = this.shared.get(key);
    if (known) return known;
    const color = recipe ? 0xffffff : BARE_TERRAIN[part];
    const source = new MeshStandardMaterial({
      name: cut ?? name,
      color,
      vertexColors: true,
      flatShading: true,
    });
    const material = this.make(recipe ?? plainRecipe("triplanar"), source, true);
    this.shared.set(key, material);
    return material;
  }

  private make(recipe: Recipe, source: MeshStandardMaterial, terrain: boolean, costume?: Costume): Material {
    const effect = shaderOf(recipe, this.pictures, terrain);
    const shader = costume ? inCostume(effect, costume, source.name === "team") : effect;
    const { name, color, map, vertexColors, side, transparent, opacity, alphaTest } = source;
    const common = { name, color, map, vertexColors, side, transparent, opacity, alphaTest, fog: false };
    const material = shader.unlit ? new MeshBasicMaterial(common) : new MeshLambertMaterial(common);
    if (material instanceof MeshLambertMaterial) this.light(material, recipe, source);
    if (recipe.effect === "sway") material.side = DoubleSide;
    if (recipe.effect === "plume") {
      material.setValues({ transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true });
      if (recipe.additive) material.blending = AdditiveBlending;
    }
    const shine = new Uniform(("shine" in recipe ? recipe.shine : undefined) ?? (1 - source.roughness) ** 2);
    applyShader(material, { ...shader, uniforms: { ...shader.uniforms, shine } }, this.shading, this.air);
    return material;
  }

  private light(material: MeshLambertMaterial, recipe: Recipe, source: MeshStandardMaterial): void {
    const { emissive, emissiveIntensity, emissiveMap, normalMap, normalScale, flatShading } = source;
    material.setValues({ emissive, emissiveIntensity, emissiveMap, normalMap, normalScale, flatShading });
    if (recipe.effect === "sway") material.color.multiply(new Color(recipe.colour));
    if (recipe.effect !== "lit" && recipe.effect !== "character") return;
    material.color.multiply(new Color(recipe.colour));
    if (recipe.map) material.map = this.pictures(recipe.map, "map");
    if (!recipe.normalMap) return;
    material.normalMap = this.pictures(recipe.normalMap, "normalMap");
    material.normalScale.set(1, 1);
  }
}
