import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Uniform,
  Vector3,
} from "three";
import type { Materials } from "../materials/materials.ts";
import { applyShader } from "../materials/shader.ts";
import type { Motes } from "./look-file.ts";
import { scatter } from "./scatter.ts";

const CORNERS = [
  [1, 0],
  [0, 0.6],
  [-1, 0],
  [0, -0.6],
] as const;

// A mote shrinks away rather than fading, so it needs no blending and no sorting.
const MOVE = /* glsl */ `
float age = fract(seconds / shape.z + mote.z);
float phase = seconds * (0.8 + mote.w) + mote.z * 40.0;
vec2 corner = mote.xy * vec2(1.0, 0.35 + 0.65 * abs(sin(phase * 1.7)));
corner = mat2(cos(phase), sin(phase), -sin(phase), cos(phase)) * corner;
shift = velocity * (age - 0.5) * shape.z * (0.7 + 0.6 * mote.w) + shape.y * sin(phase * vec3(0.9, 1.3, 0.7));
shift.xy += corner * shape.x * (0.6 + 0.8 * mote.w) * min(1.0, 6.0 * min(age, 1.0 - age));`;

/** Petals, embers or spray: one draw call, moved wholly by the shader's clock. */
export function makeMotes(motes: Motes, { shading, air }: Materials): Mesh {
  const positions: number[] = [];
  const traits: number[] = [];
  const indices: number[] = [];
  for (let mote = 0; mote < motes.count; mote++) {
    const home = motes.from.map((from, axis) =>
      MathUtils.lerp(from, motes.to[axis] ?? from, scatter(mote, axis)),
    );
    indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => mote * CORNERS.length + corner));
    for (const corner of CORNERS) {
      positions.push(...home);
      traits.push(...corner, scatter(mote, 3), scatter(mote, 4));
    }
  }
  const geometry = new BufferGeometry().setIndex(indices);
  geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.setAttribute("mote", new Float32BufferAttribute(traits, 4));
  const color = new Color(motes.colour).multiplyScalar(motes.strength);
  const material = new MeshBasicMaterial({ color, side: DoubleSide, fog: false });
  const uniforms = {
    velocity: new Uniform(new Vector3(...motes.velocity)),
    shape: new Uniform(new Vector3(motes.size, motes.flutter, motes.lifeSeconds)),
  };
  const vertexHead = "attribute vec4 mote;\nuniform vec3 velocity, shape;";
  applyShader(material, { unlit: true, uniforms, vertexHead, vertex: MOVE }, shading, air);
  const mesh = new Mesh(geometry, material);
  mesh.frustumCulled = false;
  return mesh;
}
