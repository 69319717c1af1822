import type { Document, Material, Texture } from "@gltf-transform/core";
import type { XmlElement } from "@rgrove/parse-xml";
import type { ModelFiles } from "../model-files.ts";
import { all, type ColladaFile, first } from "./collada-file.ts";

const SHADINGS = ["phong", "blinn", "lambert", "constant"];

/** COLLADA's colours are as a screen shows them, and glTF's are amounts of light. */
export function linear(shown: number): number {
  const value = Math.min(1, Math.max(0, shown));
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

/** A texture names a sampler, which names a surface, which names an image. Exporters skip either step. */
function imageOf(dae: ColladaFile, effect: XmlElement, texture: XmlElement): XmlElement | undefined {
  const parameters = [[], ["profile_COMMON"], ["profile_COMMON", "technique"]].flatMap((path) =>
    all(effect, ...path, "newparam"),
  );
  const parameter = (sid: string | undefined): XmlElement | undefined =>
    parameters.find(({ attributes }) => attributes.sid === sid?.trim());
  const sampler = first(parameter(texture.attributes.texture), "sampler2D");
  const source = first(sampler, "source")?.text;
  const id =
    first(sampler, "instance_image")?.attributes.url ??
    first(parameter(source), "surface", "init_from")?.text ??
    source;
  return dae.find("image", id ?? texture.attributes.texture);
}

/** Turns the materials of the common profile into glTF's, each once. */
export class Materials {
  private readonly materials = new Map<XmlElement | undefined, Material>();
  private readonly textures = new Map<XmlElement, Texture | null>();

  constructor(
    private readonly dae: ColladaFile,
    private readonly document: Document,
    private readonly files: ModelFiles,
  ) {}

  /** With no `<material>` it is plain grey. */
  async get(element: XmlElement | undefined): Promise<Material> {
    const known = this.materials.get(element);
    if (known) return known;
    const { dae } = this;
    const name = element?.attributes.name ?? element?.attributes.id ?? "plain";
    const material = this.document.createMaterial(name).setMetallicFactor(0).setRoughnessFactor(0.8);
    this.materials.set(element, material.setBaseColorFactor([0.6, 0.6, 0.6, 1]));
    if (!element) return material;
    const effect = dae.follow(dae.need(element, "instance_effect"), "url", "effect");
    const technique = first(effect, "profile_COMMON", "technique");
    const shading = all(technique, "*").find((each) => SHADINGS.includes(each.name));
    const extras = [technique, first(effect, "profile_COMMON"), effect].flatMap((holder) =>
      all(holder, "extra", "technique", "*"),
    );
    const colourOf = (key: string): number[] => dae.numbers(first(shading, key, "color")).map(linear);
    const textureOf = (holder: XmlElement | undefined): Promise<Texture | null> =>
      this.texture(effect, first(holder, "texture"));

    const base = shading?.name === "constant" ? "emission" : "diffuse";
    const picture = await textureOf(first(shading, base));
    const [r = 0.6, g = 0.6, b = 0.6] = picture ? [1, 1, 1] : colourOf(base);
    const alpha = this.opacity(shading);
    material.setBaseColorTexture(picture).setBaseColorFactor([r, g, b, alpha]);
    if (base === "diffuse") {
      const glow = await textureOf(first(shading, "emission"));
      const [red = 0, green = 0, blue = 0] = glow ? [1, 1, 1] : colourOf("emission");
      material.setEmissiveTexture(glow).setEmissiveFactor([red, green, blue]);
    }
    const bump = extras.find((each) => each.name === "bump" && each.attributes.bumptype !== "HEIGHTFIELD");
    material.setNormalTexture(await textureOf(bump));
    material.setDoubleSided(extras.some((each) => each.name === "double_sided" && /1|true/.test(each.text)));
    const [shininess = 0] = dae.numbers(first(shading, "shininess", "float"));
    if (
      shininess > 0 &&
      colourOf("specular")
        .slice(0, 3)
        .some((share) => share > 0)
    )
      material.setRoughnessFactor((2 / (shininess + 2)) ** 0.25);
    if (alpha < 1) return material.setAlphaMode("BLEND");
    return material.setAlphaMode(first(shading, "transparent", "texture") ? "MASK" : "OPAQUE");
  }

  private opacity(shading: XmlElement | undefined): number {
    const transparent = first(shading, "transparent");
    const [red = 1, , , alpha = 1] = this.dae.numbers(first(transparent, "color"));
    const [amount = 1] = this.dae.numbers(first(shading, "transparency", "float"));
    const mode = transparent?.attributes.opaque ?? "A_ONE";
    const share = (mode.startsWith("RGB") ? red : alpha) * amount;
    const opacity = mode.endsWith("ZERO") ? 1 - share : share;
    // Several exporters have the sense the wrong way round, and nobody models what cannot be seen.
    return opacity <= 0 || first(transparent, "texture") ? 1 : Math.min(1, opacity);
  }

  private async texture(effect: XmlElement, use: XmlElement | undefined): Promise<Texture | null> {
    if (!use) return null;
    const { dae, files } = this;
    const image = imageOf(dae, effect, use);
    if (!image) {
      files.lacksTexture(
        dae.placeOf(use),
        `names no <image> by "${use.attributes.texture}"; export the model again`,
      );
      return null;
    }
    const known = this.textures.get(image);
    if (known !== undefined) return known;
    const uri = (first(image, "init_from", "ref") ?? first(image, "init_from"))?.text.trim() ?? "";
    const hex = (first(image, "init_from", "hex") ?? first(image, "data"))?.text.replace(/\s/g, "");
    const bytes = hex ? new Uint8Array(Buffer.from(hex, "hex")) : await files.named(uri);
    const texture = files.picture(dae.placeOf(image), hex ? undefined : uri, bytes);
    const made = texture
      ? this.document
          .createTexture(image.attributes.name ?? image.attributes.id)
          .setImage(texture.bytes)
          .setMimeType(texture.type)
      : null;
    this.textures.set(image, made);
    return made;
  }
}
