import type { IUniform, Material } from "three";
import { AIR_GLSL, type Air } from "./air.ts";
import type { Shading } from "./shading.ts";

/**
 * GLSL that an effect adds to three's Lambert or unlit shader, which brings skinning, instancing, lights and
 * shadows. `FULL` is defined in full quality. Both stages see `seconds`, `vWorld`, and `vLocal`, the position
 * in metres in the mesh's own frame.
 */
export interface Shader {
  readonly unlit?: boolean;
  readonly defines?: Readonly<Record<string, boolean>>;
  readonly uniforms: Readonly<Record<string, IUniform>>;
  readonly vertexHead?: string;
  /** May add to `shift`, in the world's metres, given `world`. */
  readonly vertex?: string;
  readonly fragmentHead?: string;
  /** May change `diffuseColor`. */
  readonly surface?: string;
  /** In full quality, may change `normal`. */
  readonly relief?: string;
  /** May change `outgoingLight`. */
  readonly finish?: string;
}

const SHARED = /* glsl */ `
uniform float seconds;
varying vec3 vWorld, vLocal;
varying vec4 vAir;
`;

const PLACE = /* glsl */ `
mat4 placing = modelMatrix;
#ifdef USE_INSTANCING
  placing *= instanceMatrix;
#endif
vec3 world = (placing * vec4(transformed, 1.0)).xyz;
vec3 shift = vec3(0.0);
vLocal = transformed * vec3(length(placing[0].xyz), length(placing[1].xyz), length(placing[2].xyz));
`;

const PROJECT = /* glsl */ `
vWorld = world + shift;
vAir = airAt(vWorld);
vec4 mvPosition = viewMatrix * vec4(vWorld, 1.0);
gl_Position = projectionMatrix * mvPosition;
`;

/** Lambert's light, with a soft cel edge for characters, and in full quality a highlight. */
const LIGHT = /* glsl */ `
uniform float shine;
void stylisedLight(const in IncidentLight light, const in vec3 at, const in vec3 facing, const in vec3 toEye,
    const in vec3 coat, const in LambertMaterial material, inout ReflectedLight reflected) {
  float lit = dot(facing, light.direction);
  #ifdef CEL
    lit = 0.6 * smoothstep(-0.05, 0.25, lit) + 0.35 * saturate(lit);
  #endif
  vec3 irradiance = saturate(lit) * light.color;
  reflected.directDiffuse += irradiance * BRDF_Lambert(material.diffuseColor);
  #ifdef FULL
    float glint = pow(saturate(dot(facing, normalize(light.direction + toEye))), 12.0 + 50.0 * shine);
    reflected.directDiffuse += irradiance * glint * shine * (0.15 + 0.6 * material.diffuseColor);
  #endif
}
#undef RE_Direct
#define RE_Direct stylisedLight
`;

/** Replaces chunks of three's shader. In a replacement, `$&` stands for the chunk itself. */
function splice(source: string, chunks: Readonly<Record<string, string>>): string {
  return Object.entries(chunks).reduce(
    (text, [name, code]) => text.replace(`#include <${name}>`, code),
    source,
  );
}

/** Makes `material` draw with an effect, in whichever quality `shading` has at the time. */
export function applyShader(material: Material, shader: Shader, shading: Shading, air: Air): void {
  const { vertexHead = "", vertex = "", fragmentHead = "", surface = "", relief = "", finish = "" } = shader;
  const defines = (): string =>
    Object.entries({ ...shader.defines, FULL: shading.quality === "full" })
      .map(([name, on]) => (on ? `#define ${name}\n` : ""))
      .join("");
  material.customProgramCacheKey = () => defines() + vertex + surface + relief + finish;
  material.onBeforeCompile = (program) => {
    Object.assign(program.uniforms, air.uniforms, shader.uniforms, { seconds: shading.seconds });
    program.vertexShader = splice(program.vertexShader, {
      common: `${defines()}$&${SHARED}${AIR_GLSL}${vertexHead}`,
      project_vertex: `${PLACE}${vertex}${PROJECT}`,
    });
    program.fragmentShader = splice(program.fragmentShader, {
      common: `${defines()}$&${SHARED}${fragmentHead}`,
      lights_lambert_pars_fragment: `$&${LIGHT}`,
      color_fragment: `$&\n${surface}`,
      normal_fragment_maps: `#ifdef FULL\n$&\n${relief}\n#endif`,
      opaque_fragment: `${finish}\noutgoingLight = outgoingLight * (1.0 - vAir.a) + vAir.rgb;\n$&`,
    });
  };
  shading.enrol(material);
}
