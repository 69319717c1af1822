/** The effects that move a picture over a surface. They read the picture as plain numbers, from 0 to 1. */
import { Color, type IUniform, Uniform, Vector2 } from "three";
import { AIR_GLSL } from "./air.ts";
import type { RecipeOf } from "./materials-file.ts";
import type { Shader } from "./shader.ts";
import { type Pictures, PROJECTION_GLSL } from "./triplanar.ts";

/** Two copies of the picture slide over each other, so that the pattern changes as it moves. */
const FLOW_GLSL = /* glsl */ `
uniform sampler2D flowMap;
uniform vec2 flow;
uniform float tileMetres;
uniform vec3 bright, dark;
float grain(vec2 metres) {
  return sqrt(texture2D(flowMap, (metres - flow * seconds) / tileMetres).g);
}
float churn(vec2 metres) {
  return 0.5 * (grain(metres) + grain(metres * vec2(-0.61, 0.57) + vec2(0.11, 0.07) * seconds));
}
`;

function flowUniforms(
  recipe: RecipeOf<"lava" | "water" | "plume">,
  pictures: Pictures,
): Record<string, IUniform> {
  return {
    flowMap: new Uniform(pictures(recipe.map, "map")),
    flow: new Uniform(new Vector2(...recipe.flow)),
    tileMetres: new Uniform(recipe.tileMetres),
  };
}

export function lava(recipe: RecipeOf<"lava">, pictures: Pictures): Shader {
  return {
    unlit: true,
    uniforms: {
      ...flowUniforms(recipe, pictures),
      bright: new Uniform(new Color(recipe.hot).multiplyScalar(recipe.strength)),
      dark: new Uniform(new Color(recipe.crust)),
    },
    fragmentHead: FLOW_GLSL + PROJECTION_GLSL,
    surface: /* glsl */ `
      vec2 metres = projected(vLocal, facetAt(vLocal));
      // A vertex's brightness is its heat: cooler lava is more crust.
      float heat = diffuseColor.r - 0.5 + (0.6 - churn(metres)) * 2.6;
      heat = smoothstep(-0.15, 1.0, heat);
      diffuseColor.rgb = dark + bright * heat * vec3(1.0, heat, heat * heat);`,
  };
}

export function water(recipe: RecipeOf<"water">, pictures: Pictures): Shader {
  return {
    unlit: true,
    uniforms: {
      ...flowUniforms(recipe, pictures),
      bright: new Uniform(new Color(recipe.crest)),
      dark: new Uniform(new Color(recipe.colour)),
      swell: new Uniform(recipe.swell),
    },
    vertexHead: "uniform float swell;\nvarying vec2 vSky;",
    vertex: /* glsl */ `
      float calm = 1.0 / (1.0 + world.z * world.z * 0.002);
      shift.y = swell * calm * (sin(world.x * 0.5 + seconds * 1.1) + sin(world.z * 0.7 - world.x * 0.3 + seconds * 1.4));
      vSky = skyPlace(world);`,
    fragmentHead: `${FLOW_GLSL}${AIR_GLSL}varying vec2 vSky;`,
    surface: /* glsl */ `
      float ripple = churn(vWorld.xz * vec2(0.7, 1.0));
      float foam = 0.0;
      #ifdef USE_COLOR_ALPHA
        foam = smoothstep(0.0, 0.08, (1.0 - vColor.a) * 0.62 + ripple - 0.98) * step(vColor.a, 0.98);
      #endif
      float grazing = 1.0 - smoothstep(0.0, 0.26, -vSky.y);
      vec3 sea = mix(dark, bright, 0.5 * ripple + 0.3 * smoothstep(0.56, 0.6, ripple));
      #ifdef FULL
        vec3 mirrored = skyColour(vec2(vSky.x, -vSky.y * 0.8 + (0.5 - ripple) * 0.3));
      #else
        vec3 mirrored = mix(skyMiddle, skyHorizon, grazing);
      #endif
      sea = mix(sea, mirrored, (0.06 + 0.7 * grazing * grazing) * (0.4 + ripple));
      float aside = (vSky.x - sunDisc.x) / (0.035 - vSky.y * 0.4);
      sea += sunGlow * 1.3 * smoothstep(0.58, 0.66, ripple + 0.1 * grazing - 0.09 * aside * aside) * (0.25 + grazing);
      diffuseColor.rgb = mix(sea * diffuseColor.rgb, 0.3 + 0.4 * skyHorizon, foam * 0.8);`,
  };
}

/** Fire, spray or a beam of light. Where a vertex is less opaque, the picture eats more of it away. */
export function plume(recipe: RecipeOf<"plume">, pictures: Pictures): Shader {
  return {
    unlit: true,
    defines: { ERODED: recipe.map !== undefined },
    uniforms: {
      ...flowUniforms(recipe, pictures),
      bright: new Uniform(new Color(recipe.colour).multiplyScalar(recipe.strength)),
    },
    fragmentHead: FLOW_GLSL,
    surface: /* glsl */ `
      diffuseColor.rgb *= bright;
      #ifdef ERODED
        float wisp = churn(vec2(vWorld.x + vWorld.z * 0.6, vWorld.y * 0.4));
        diffuseColor.rgb *= 0.7 + 0.6 * wisp;
        diffuseColor.a = smoothstep(0.0, 0.3, diffuseColor.a * 1.1 + wisp - 0.85) * min(1.0, diffuseColor.a * 4.0);
      #endif`,
  };
}
