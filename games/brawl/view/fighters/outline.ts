import { BackSide, type Color, MeshBasicMaterial, type Object3D } from "three";
import { addCopy, solidMeshes } from "./copies.ts";

/** It is this many metres thick, or from afar this share of the distance, which is about a pixel and a half. */
const SWELL = /* glsl */ `
#ifndef USE_SKINNING
  vec3 objectNormal = normal;
#endif
vec4 mvPosition = modelViewMatrix * vec4(transformed, 1.0);
mvPosition.xyz += normalize(normalMatrix * objectNormal) * max(0.014, -mvPosition.z * 0.0011);
mvPosition.xyz *= 1.0 + 0.03 / length(mvPosition.xyz);
gl_Position = projectionMatrix * mvPosition;
`;

/** A line round a model: the back of a slightly swollen copy. What glows has none. */
export class Outline {
  readonly material = new MeshBasicMaterial({ side: BackSide });

  constructor(root: Object3D, tint: Color) {
    const { material } = this;
    material.color.copy(tint).multiplyScalar(0.05);
    material.onBeforeCompile = (shader): void => {
      shader.vertexShader = shader.vertexShader.replace("#include <project_vertex>", SWELL);
    };
    for (const mesh of solidMeshes(root)) addCopy(mesh, material);
  }
}
