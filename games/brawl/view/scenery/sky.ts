import { Color, LinearFilter, Mesh, PlaneGeometry, RepeatWrapping, ShaderMaterial, Uniform } from "three";
import { AIR_GLSL, type Air, SKY_METRES } from "../materials/air.ts";
import type { Shading } from "../materials/shading.ts";
import { paint } from "../painting.ts";
import { CLOUD_PIXELS_PER_UNIT, CLOUD_SPAN, paintClouds } from "./clouds.ts";
import type { StageLook } from "./look-file.ts";

const VERTEX = /* glsl */ `
${AIR_GLSL}
varying vec2 vPlace;
void main() {
  vec3 world = vec3(position.xy + cameraPosition.xy, -${SKY_METRES}.0);
  vPlace = skyPlace(world);
  gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
  // Behind everything, wherever the camera's far plane is.
  gl_Position.z = gl_Position.w * 0.99999;
}`;

const FRAGMENT = /* glsl */ `
${AIR_GLSL}
uniform sampler2D clouds;
uniform float seconds;
varying vec2 vPlace;
void main() {
  vec3 colour = skyColour(vPlace);
  float disc = 1.0 - smoothstep(sunDisc.z * 0.94, sunDisc.z + 1e-5, distance(vPlace, sunDisc.xy));
  colour += disc * (sunGlow * 2.0 + 0.6 * sunGlow.r);
  vec2 at = (vPlace + vec2(seconds * 0.002, 0.0)) / vec2(${CLOUD_SPAN.width}, ${CLOUD_SPAN.height}) + 0.5;
  vec4 cloud = texture2D(clouds, at);
  vec3 paint = cloud.rgb / max(cloud.a, 0.004);
  gl_FragColor = vec4(mix(colour, paint * paint * (0.75 + 0.25 * paint), cloud.a), 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}`;

/** Gives the air a look's colours. */
export function tintAir({ uniforms }: Air, { sky, fog, mist }: StageLook): void {
  uniforms.skyZenith.value.set(sky.zenith);
  uniforms.skyMiddle.value.set(sky.middle);
  uniforms.skyHorizon.value.set(sky.horizon);
  uniforms.skyNadir.value.set(sky.nadir);
  uniforms.horizonY.value = sky.horizonY;
  uniforms.haze.value.set(fog.from, fog.to, fog.most);
  if (sky.sun) {
    uniforms.sunDisc.value.set(...sky.sun.at, sky.sun.radius);
    uniforms.sunGlow.value.set(sky.sun.colour);
  }
  if (mist) {
    const { r, g, b } = new Color(mist.colour);
    uniforms.mist.value.set(r, g, b, mist.most);
    uniforms.mistSpan.value.set(mist.from, mist.to);
  }
}

/** The backcloth. It places itself before whichever camera draws it. */
export function makeSky(look: StageLook, air: Air, { seconds }: Shading): Mesh {
  const { width, height } = CLOUD_SPAN;
  const clouds = paint(width * CLOUD_PIXELS_PER_UNIT, height * CLOUD_PIXELS_PER_UNIT, (brush) =>
    paintClouds(brush, look.sky.clouds),
  );
  clouds.wrapS = RepeatWrapping;
  clouds.minFilter = LinearFilter;
  clouds.generateMipmaps = false;
  clouds.premultiplyAlpha = true;
  const uniforms = { ...air.uniforms, seconds, clouds: new Uniform(clouds) };
  const material = new ShaderMaterial({
    uniforms,
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    depthWrite: false,
  });
  const sky = new Mesh(new PlaneGeometry(1600, 1600), material);
  sky.name = "sky";
  sky.frustumCulled = false;
  // Last of what is opaque, so that only the pixels left over are shaded.
  sky.renderOrder = 1;
  return sky;
}
