import {
  type Color,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
} from "three";
import { paintShapes, SHAPES, type Shape } from "./shapes.ts";

/**
 * A flat shape that is seen at (x, y) of the play plane; `z` says only what it hides. `length` lies along `angle`, and
 * `width` across it.
 */
export interface Sprite {
  shape: Shape;
  colour: Color;
  opacity: number;
  /** From 0 to 1: how far it is light, which adds to what lies behind it and blooms. */
  shine: number;
  x: number;
  y: number;
  z: number;
  angle: number;
  length: number;
  width: number;
}

const MOST_SPRITES = 1280;
const FLOATS = 12;

const VERTEX = `
attribute vec4 place;
attribute vec4 form;
attribute vec4 tint;
varying vec2 vCell;
varying vec4 vTint;
varying float vShine;
void main() {
  vec2 corner = mat2(cos(place.w), sin(place.w), -sin(place.w), cos(place.w)) * (position.xy * form.xy);
  vCell = vec2((uv.x + form.z) / ${SHAPES.length}.0, uv.y);
  // Shapes are mixed with their tint at the screen's gamma, as they were painted.
  vTint = vec4(pow(tint.rgb, vec3(1.0 / 2.2)), tint.a);
  vShine = form.w;
  vec3 world = mix(vec3(place.xy + corner, 0.0), cameraPosition, place.z / cameraPosition.z);
  gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
}`;

const FRAGMENT = `
uniform sampler2D shapes;
varying vec2 vCell;
varying vec4 vTint;
varying float vShine;
void main() {
  vec3 shape = texture2D(shapes, vCell).rgb;
  vec3 colour = mix(vTint.rgb, vec3(1.0), shape.g) * (1.0 - shape.b * vec3(0.3, 0.27, 0.15));
  gl_FragColor = vec4(pow(colour, vec3(2.2)) * (1.0 + vShine * (0.15 + shape.g)), shape.r * vTint.a);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  gl_FragColor = vec4(gl_FragColor.rgb, 1.0 - 0.08 * vShine) * gl_FragColor.a;
}`;

/** Draws a frame's sprites in one call, later ones on top. Any beyond `MOST_SPRITES` are left out. */
export class Sprites {
  readonly mesh: Mesh;
  private readonly geometry = new InstancedBufferGeometry();
  private readonly buffer = new InstancedInterleavedBuffer(new Float32Array(MOST_SPRITES * FLOATS), FLOATS);
  private count = 0;

  constructor() {
    const { geometry, buffer } = this;
    const quad = new PlaneGeometry();
    buffer.setUsage(DynamicDrawUsage);
    geometry.setIndex(quad.index);
    geometry.setAttribute("position", quad.getAttribute("position"));
    geometry.setAttribute("uv", quad.getAttribute("uv"));
    geometry.setAttribute("place", new InterleavedBufferAttribute(buffer, 4, 0));
    geometry.setAttribute("form", new InterleavedBufferAttribute(buffer, 4, 4));
    geometry.setAttribute("tint", new InterleavedBufferAttribute(buffer, 4, 8));
    const material = new ShaderMaterial({
      uniforms: { shapes: { value: paintShapes() } },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
    });
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 3;
  }

  add({ shape, colour, opacity, shine, x, y, z, angle, length, width }: Readonly<Sprite>): void {
    if (this.count === MOST_SPRITES) return;
    const { array } = this.buffer;
    let at = this.count++ * FLOATS;
    array[at++] = x;
    array[at++] = y;
    array[at++] = z;
    array[at++] = angle;
    array[at++] = length;
    array[at++] = width;
    array[at++] = SHAPES.indexOf(shape);
    array[at++] = shine;
    array[at++] = colour.r;
    array[at++] = colour.g;
    array[at++] = colour.b;
    array[at] = opacity;
  }

  /** Hands over what was added, and starts on the next frame. */
  flush(): void {
    this.geometry.instanceCount = this.count;
    if (this.count > 0) this.buffer.needsUpdate = true;
    this.count = 0;
  }
}
