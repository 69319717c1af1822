/** Ambient occlusion. It is a chunk of its own, since most of its weight is noise that does not compress. */
import { N8AOPostPass } from "n8ao";
import {
  type Camera,
  Color,
  HalfFloatType,
  PerspectiveCamera,
  Scene,
  type Texture,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

const RADIUS_METRES = 1.3;
const INTENSITY = 6;
/** Faces seen edge on can come out wholly occluded, and black would show them as specks. The pass reads it as sRGB. */
const DEEPEST = new Color(0.56, 0.53, 0.68);
/** It may arrive in the middle of a fight, so it comes in gradually. */
const FADE_FRAMES = 30;

/** It works from depth and the projection alone, which all views share, so one pass serves a split screen. */
export class Occlusion {
  private readonly pass = new N8AOPostPass(new Scene(), new PerspectiveCamera(), 2, 2);
  private readonly output = new WebGLRenderTarget(2, 2, { type: HalfFloatType, depthBuffer: false });
  private frames = 0;

  constructor(depth: Texture) {
    const { pass } = this;
    // Minding transparent things would draw the scene twice more, through one camera.
    pass.autoDetectTransparency = false;
    pass.configuration.aoRadius = RADIUS_METRES;
    pass.configuration.color = DEEPEST;
    pass.configuration.halfRes = true;
    pass.configuration.gammaCorrection = false;
    pass.setDepthTexture(depth);
  }

  /** Returns the shaded picture. */
  shade(gl: WebGLRenderer, input: WebGLRenderTarget, scene: Scene, camera: Camera): WebGLRenderTarget {
    const { pass, output } = this;
    // Half of one pixel would be a buffer of no size.
    if (input.width < 2 || input.height < 2) return input;
    if (input.width !== output.width || input.height !== output.height) {
      output.setSize(input.width, input.height);
      pass.setSize(input.width, input.height);
    }
    pass.scene = scene;
    pass.camera = camera;
    pass.configuration.intensity = INTENSITY * Math.min(1, ++this.frames / FADE_FRAMES);
    pass.render(gl, input, output);
    return output;
  }

  /** Lets go of the memory of its buffers until the next `shade`. */
  shrink(): void {
    this.output.setSize(2, 2);
    this.pass.setSize(2, 2);
  }
}
