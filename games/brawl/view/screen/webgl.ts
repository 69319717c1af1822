import { NeutralToneMapping, WebGLRenderer, type WebGLRendererParameters } from "three";

/** A renderer with Brawl's tone mapping. */
export function openWebGl(parameters: WebGLRendererParameters): WebGLRenderer {
  try {
    const gl = new WebGLRenderer(parameters);
    gl.toneMapping = NeutralToneMapping;
    gl.toneMappingExposure = 1.15;
    return gl;
  } catch (cause) {
    throw new Error(
      "Brawl needs WebGL 2, which this browser does not offer. Turn on hardware acceleration, or try another browser.",
      { cause },
    );
  }
}
