/** The package has no types. This is the part that Brawl uses. */
declare module "n8ao" {
  import type { Camera, Color, Scene, Texture, WebGLRenderer, WebGLRenderTarget } from "three";

  export class N8AOPostPass {
    constructor(scene: Scene, camera: Camera, width: number, height: number);
    scene: Scene;
    camera: Camera;
    autoDetectTransparency: boolean;
    readonly configuration: {
      aoRadius: number;
      intensity: number;
      color: Color;
      halfRes: boolean;
      gammaCorrection: boolean;
    };
    setDepthTexture(texture: Texture): void;
    setSize(width: number, height: number): void;
    render(renderer: WebGLRenderer, input: WebGLRenderTarget, output: WebGLRenderTarget): void;
  }
}
