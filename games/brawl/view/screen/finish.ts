/** What full quality adds to the picture. Only `import()` it, so that basic quality never downloads it. */
import {
  BlendFunction,
  BloomEffect,
  EffectPass,
  ToneMappingEffect,
  ToneMappingMode,
  VignetteEffect,
} from "postprocessing";
import {
  type Camera,
  DepthStencilFormat,
  DepthTexture,
  HalfFloatType,
  type Scene,
  UnsignedInt248Type,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Occlusion } from "./occlusion.ts";

const SAMPLES = 4;
/** Sunlit white is about 1, so only what shines by itself blooms. */
const BLOOM = { luminanceThreshold: 1, luminanceSmoothing: 0.35, intensity: 0.8, radius: 0.7, levels: 6 };
const VIGNETTE = { offset: 0.3, darkness: 0.28 };

/**
 * An antialiased HDR buffer, and the way from it to the canvas. It runs the passes itself: a composer would give
 * samples, depth and stencil to a second buffer that needs none.
 */
export class Finish {
  /** Draw the scene into this. */
  readonly buffer: WebGLRenderTarget;
  private readonly gl: WebGLRenderer;
  private readonly depth = new DepthTexture(1, 1, UnsignedInt248Type);
  private readonly effects = new EffectPass(
    undefined,
    new BloomEffect({ ...BLOOM, mipmapBlur: true, blendFunction: BlendFunction.ADD }),
    new ToneMappingEffect({ mode: ToneMappingMode.NEUTRAL }),
    new VignetteEffect(VIGNETTE),
  );
  private occlusion: Occlusion | undefined;

  constructor(gl: WebGLRenderer) {
    this.gl = gl;
    this.depth.format = DepthStencilFormat;
    this.buffer = new WebGLRenderTarget(1, 1, {
      type: HalfFloatType,
      samples: SAMPLES,
      stencilBuffer: true,
      depthTexture: this.depth,
    });
    this.effects.renderToScreen = true;
    this.effects.dithering = true;
    this.effects.initialize(gl, false, HalfFloatType);
  }

  async loadOcclusion(): Promise<void> {
    const { Occlusion } = await import("./occlusion.ts");
    this.occlusion = new Occlusion(this.depth);
  }

  resize(width: number, height: number): void {
    if (width === this.buffer.width && height === this.buffer.height) return;
    this.buffer.setSize(width, height);
    this.effects.setSize(width, height);
    this.occlusion?.shrink();
  }

  /** `camera` is that of any view. */
  present(scene: Scene, camera: Camera): void {
    const { gl, buffer } = this;
    this.effects.render(gl, this.occlusion?.shade(gl, buffer, scene, camera) ?? buffer, null, 0);
  }
}
