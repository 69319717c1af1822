import type { Document, Material, Mesh } from "@gltf-transform/core";
import { Color } from "three";
import { matte, primitive } from "./mesh/primitive.ts";
import { Surface } from "./mesh/surface.ts";

/** What parts are added to. Each that is used costs a draw call, and has a material of its name. */
export interface Surfaces {
  /** Keeps its colours. */
  body: Surface;
  /** Tinted with the player's colour, so paint it white and grey. */
  team: Surface;
  /** Shines in the design's `glow` colour. */
  glow: Surface;
  metal: Surface;
}

/** How a fighter and its things are finished. */
export interface Finish {
  /** The sRGB colour of the `glow` surface's light. The default is white. */
  glow?: number;
  /** The default is `smooth`. */
  shading?: "smooth" | "faceted";
}

const NAMES = ["body", "team", "glow", "metal"] as const;

export function emptySurfaces({ shading = "smooth" }: Finish): Surfaces {
  const surface = () => new Surface(shading);
  return { body: surface(), team: surface(), glow: surface(), metal: surface() };
}

/** A mesh with a primitive for each surface in use, skinned if `bones` gives the skin's joint order. */
export function surfacesMesh(
  document: Document,
  surfaces: Surfaces,
  finish: Finish,
  bones?: readonly string[],
): Mesh {
  const mesh = document.createMesh();
  for (const name of NAMES.filter((each) => surfaces[each].indices.length > 0)) {
    const made = document
      .getRoot()
      .listMaterials()
      .find((each) => each.getName() === name);
    mesh.addPrimitive(primitive(document, surfaces[name], made ?? material(document, name, finish), bones));
  }
  return mesh;
}

function material(document: Document, name: keyof Surfaces, { glow = 0xffffff }: Finish): Material {
  const { r, g, b } = new Color(glow);
  if (name === "glow") return matte(document, name, 0.5).setEmissiveFactor([r, g, b]);
  // Only half metallic, so that it is not black where there is no sky to reflect.
  if (name === "metal") return matte(document, name, 0.35).setMetallicFactor(0.5);
  return matte(document, name, name === "team" ? 0.6 : 0.85);
}
