import { Color, Uniform, Vector2 } from "three";
import type { Costume } from "./costume.ts";
import { lava, plume, water } from "./flowing.ts";
import type { Recipe, RecipeOf } from "./materials-file.ts";
import type { Shader } from "./shader.ts";
import { type Pictures, triplanar } from "./triplanar.ts";

function character(recipe: RecipeOf<"character">): Shader {
  return {
    defines: { CEL: true },
    uniforms: { rim: new Uniform(new Color(recipe.rim).multiplyScalar(recipe.rimStrength)) },
    fragmentHead: "uniform vec3 rim;",
    // The fill from the eye keeps a face readable on the darkest stage.
    finish: /* glsl */ `
      float frontal = saturate(dot(normal, normalize(vViewPosition)));
      outgoingLight += diffuseColor.rgb * 0.14 * frontal;
      outgoingLight += rim * (0.35 + diffuseColor.rgb) * smoothstep(0.55, 0.8, 1.0 - frontal) * (0.6 + 0.4 * normal.y);`,
  };
}

function glow(recipe: RecipeOf<"glow">): Shader {
  return {
    unlit: true,
    uniforms: {
      bright: new Uniform(new Color(recipe.colour).multiplyScalar(recipe.strength)),
      pulse: new Uniform(recipe.pulse),
    },
    fragmentHead: "uniform vec3 bright;\nuniform float pulse;",
    surface: "diffuseColor.rgb *= bright * (1.0 + pulse * sin(seconds * 2.2 + vWorld.x * 0.9 + vWorld.z));",
  };
}

/** A vertex's alpha says how firmly it is held: at 0 it moves by the whole reach. */
function sway(recipe: RecipeOf<"sway">): Shader {
  return {
    uniforms: { wind: new Uniform(new Vector2(recipe.reach, recipe.rate * 2 * Math.PI)) },
    vertexHead: "uniform vec2 wind;",
    vertex: /* glsl */ `
      float loose = 1.0;
      #ifdef USE_COLOR_ALPHA
        loose -= color.a;
      #endif
      float phase = seconds * wind.y - world.x * 0.7 + world.y * 1.3;
      shift = wind.x * loose * vec3(sin(phase) + 0.4 * sin(phase * 2.3), 0.25 * sin(phase * 1.7), 0.7 * cos(phase * 1.3));`,
  };
}

export function shaderOf(recipe: Recipe, pictures: Pictures, terrain: boolean): Shader {
  switch (recipe.effect) {
    case "lit":
      return { uniforms: {} };
    case "triplanar":
      return triplanar(recipe, pictures, terrain);
    case "character":
      return character(recipe);
    case "glow":
      return glow(recipe);
    case "sway":
      return sway(recipe);
    case "lava":
      return lava(recipe, pictures);
    case "water":
      return water(recipe, pictures);
    case "plume":
      return plume(recipe, pictures);
  }
}

/** Adds a costume's flash to any effect, and with `team` its tint. */
export function inCostume(shader: Shader, costume: Costume, team: boolean): Shader {
  return {
    ...shader,
    uniforms: {
      ...shader.uniforms,
      team: new Uniform(team ? costume.team : new Color(1, 1, 1)),
      flash: new Uniform(costume.flash),
      flashAmount: costume.flashAmount,
    },
    fragmentHead: `${shader.fragmentHead ?? ""}\nuniform vec3 team, flash;\nuniform float flashAmount;`,
    surface: `${shader.surface ?? ""}\ndiffuseColor.rgb *= team;`,
    finish: `${shader.finish ?? ""}\noutgoingLight = mix(outgoingLight, flash, flashAmount);`,
  };
}
