import { Color, Uniform, Vector2, Vector3, Vector4 } from "three";

/** How far behind the play plane the sky stands. A sea or a plain should end there, at the horizon's height. */
export const SKY_METRES = 90;

/** The sky's colours, which distant things fade into. Until they are set there is no haze. */
export class Air {
  readonly uniforms = {
    skyZenith: new Uniform(new Color()),
    skyMiddle: new Uniform(new Color()),
    skyHorizon: new Uniform(new Color()),
    skyNadir: new Uniform(new Color()),
    horizonY: new Uniform(0),
    /** Its place on the sky, and its radius. */
    sunDisc: new Uniform(new Vector3(0, 0, 0.01)),
    sunGlow: new Uniform(new Color(0)),
    /** The metres behind the play plane at which it starts and is thickest, and its share there. */
    haze: new Uniform(new Vector3(0, 1, 0)),
    /** The heights at which it starts and is thickest. */
    mistSpan: new Uniform(new Vector2(0, -1)),
    /** Its colour and its greatest share. */
    mist: new Uniform(new Vector4(0, 0, 0, 0)),
  };
}

/**
 * The sky is a backcloth, because the camera looks down and a true horizon would lie at the top of the picture.
 * A place on it is the tangent to the right of the eye, and that above the horizon. Since it follows from
 * `cameraPosition`, each view of a split screen gets its own.
 */
export const AIR_GLSL = /* glsl */ `
uniform vec3 skyZenith, skyMiddle, skyHorizon, skyNadir, sunDisc, sunGlow, haze;
uniform float horizonY;
uniform vec2 mistSpan;
uniform vec4 mist;

vec2 skyPlace(vec3 world) {
  vec3 ray = world - cameraPosition;
  vec2 slope = ray.xy / max(-ray.z, 0.01);
  return slope + vec2(0.0, (cameraPosition.y - horizonY) / (cameraPosition.z + ${SKY_METRES}.0));
}

vec3 skyColour(vec2 place) {
  vec3 colour = mix(skyHorizon, skyMiddle, smoothstep(-0.02, 0.13, place.y));
  colour = mix(colour, skyZenith, smoothstep(0.07, 0.33, place.y));
  colour = mix(colour, skyNadir, smoothstep(0.0, 0.25, -place.y));
  vec2 away = (place - sunDisc.xy) * vec2(0.55, 1.0);
  return colour + sunGlow * 0.55 / (1.0 + dot(away, away) * 260.0);
}

// The colour that the air adds, and how much of the surface it hides.
vec4 airAt(vec3 world) {
  float depth = clamp((-world.z - haze.x) / (haze.y - haze.x), 0.0, 1.0);
  float far = haze.z * depth * (2.0 - depth);
  float low = mist.a * smoothstep(0.0, 1.0, (world.y - mistSpan.x) / (mistSpan.y - mistSpan.x));
  return vec4(mix(mist.rgb * low, skyColour(skyPlace(world)), far), mix(low, 1.0, far));
}
`;
