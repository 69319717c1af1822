import { Color, type Texture, Uniform, Vector2 } from "three";
import type { RecipeOf } from "./materials-file.ts";
import type { Shader } from "./shader.ts";

/** Finds a loaded picture by its file. Without a file it gives one that changes nothing. */
export type Pictures = (file: string | undefined, use: "map" | "normalMap") => Texture;

/** Each facet takes the picture along the axis nearest its normal. Blending the three would blur bricks. */
export const PROJECTION_GLSL = /* glsl */ `
vec2 projected(vec3 at, vec3 facet) {
  vec3 lean = abs(facet);
  return lean.y > max(lean.x, lean.z) * 1.05 ? vec2(at.x, -at.z) : lean.x > lean.z * 1.05 ? at.zy : at.xy;
}
vec3 facetAt(vec3 at) {
  return normalize(cross(dFdx(at), dFdy(at)));
}
`;

const SURFACE = /* glsl */ `
vec3 facet = facetAt(vLocal);
vec2 metres = projected(vLocal, facet);
vec2 tile = metres / tileMetres.x;
vec3 texel = texture2D(sideMap, tile).rgb;
vec3 albedo = texel * sideColour;
float topped = 0.0;
#ifdef TOP
  #ifdef TERRAIN
    float hem = abs(fract(vLocal.x * 2.3) - 0.5) + abs(fract(vLocal.x * 0.83) - 0.5) + abs(fract(vLocal.x * 5.1) - 0.5) * 0.6;
    float under = vSunk - topDepth.x - topDepth.y * hem;
    topped = step(under, 0.0);
    albedo *= 0.5 + 0.5 * smoothstep(0.0, 0.22, under);
  #else
    topped = step(0.75, facet.y);
  #endif
  vec2 topTile = metres / tileMetres.y;
  albedo = mix(albedo, texture2D(topMap, topTile).rgb * topColour, topped);
#endif
diffuseColor.rgb *= albedo;
`;

const RELIEF = /* glsl */ `
vec2 slope = texture2D(sideNormals, tile).xy;
#ifdef TOP
  slope = mix(slope, texture2D(topNormals, topTile).xy, topped);
#endif
vec3 stepX = dFdx(-vViewPosition), stepY = dFdy(-vViewPosition);
vec2 tileX = dFdx(metres), tileY = dFdy(metres);
vec3 acrossY = cross(stepY, normal), acrossX = cross(normal, stepX);
vec3 tangent = acrossY * tileX.x + acrossX * tileY.x, bitangent = acrossY * tileX.y + acrossX * tileY.y;
slope = (slope * 2.0 - 1.0) * inversesqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-20));
normal = normalize(normal + tangent * slope.x + bitangent * slope.y);
`;

const FINISH = /* glsl */ `
#ifdef VEINS
  float throb = 0.8 + 0.2 * sin(seconds * 1.7 + vLocal.x * 0.6 + vLocal.y);
  outgoingLight += veins * throb * (1.0 - topped) * (1.0 - smoothstep(0.02, 0.14, texel.g));
#endif
`;

/** With `terrain`, the mesh has the attribute `sunk`: each vertex's metres below the uncarved floor. */
export function triplanar(recipe: RecipeOf<"triplanar">, pictures: Pictures, terrain: boolean): Shader {
  const { top, veins } = recipe;
  return {
    defines: { TOP: top !== undefined, VEINS: veins !== undefined, TERRAIN: terrain },
    uniforms: {
      sideColour: new Uniform(new Color(recipe.colour)),
      sideMap: new Uniform(pictures(recipe.map, "map")),
      sideNormals: new Uniform(pictures(recipe.normalMap, "normalMap")),
      topColour: new Uniform(new Color(top?.colour ?? 0)),
      topMap: new Uniform(pictures(top?.map, "map")),
      topNormals: new Uniform(pictures(top?.normalMap, "normalMap")),
      topDepth: new Uniform(new Vector2(top?.thickness, top?.ragged)),
      tileMetres: new Uniform(new Vector2(recipe.tileMetres, top?.tileMetres)),
      veins: new Uniform(new Color(veins?.colour ?? 0).multiplyScalar(veins?.strength ?? 0)),
    },
    vertexHead: terrain ? "attribute float sunk;\nvarying float vSunk;" : "",
    vertex: terrain ? "vSunk = sunk;" : "",
    fragmentHead: /* glsl */ `
      uniform vec3 sideColour, topColour, veins;
      uniform sampler2D sideMap, sideNormals, topMap, topNormals;
      uniform vec2 tileMetres, topDepth;
      #ifdef TERRAIN
        varying float vSunk;
      #endif
      ${PROJECTION_GLSL}`,
    surface: SURFACE,
    relief: RELIEF,
    finish: FINISH,
  };
}
