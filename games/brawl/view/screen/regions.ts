import {
  Camera,
  Color,
  ReplaceStencilOp,
  Scene,
  Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { extentOf, type Picture, type View } from "../camera/picture.ts";
import { Triangles } from "./triangles.ts";

const MASK = {
  vertexShader: "void main() { gl_Position = vec4(position, 1.0); }",
  fragmentShader: "void main() { gl_FragColor = vec4(0.0); }",
  colorWrite: false,
  stencilWrite: true,
  stencilZPass: ReplaceStencilOp,
};

/** Draws a scene once for each view, each kept to its region by the stencil buffer. */
export class Regions {
  private readonly gl: WebGLRenderer;
  private readonly masks: Triangles[] = [];
  private readonly maskScene = new Scene();
  private readonly flat = new Camera();
  private readonly scissor = new Vector4();

  /** It takes over the clearing of `gl`, and the updating of its shadows. */
  constructor(gl: WebGLRenderer) {
    this.gl = gl;
    gl.autoClear = false;
    // A scene with a plain background clears in spite of `autoClear`, and that would wipe the other views.
    gl.autoClearColor = false;
    gl.autoClearDepth = false;
    gl.autoClearStencil = false;
    gl.shadowMap.autoUpdate = false;
  }

  /** No target means the canvas. */
  draw(scene: Scene, picture: Picture, target: WebGLRenderTarget | null): void {
    const { gl } = this;
    const split = picture.views.length > 1;
    gl.setRenderTarget(target);
    gl.setClearColor(scene.background instanceof Color ? scene.background : 0);
    gl.clear();
    if (split) this.drawMasks(picture);
    gl.shadowMap.needsUpdate = true;
    const { stencil } = gl.state.buffers;
    try {
      for (const [index, view] of picture.views.entries()) {
        if (view.region.polygons.length === 0) continue;
        if (split) {
          const { EQUAL, KEEP } = gl.getContext();
          this.crop(view, picture, target);
          stencil.setTest(true);
          stencil.setFunc(EQUAL, index, 0xff);
          stencil.setOp(KEEP, KEEP, KEEP);
          // Or each material would turn the test off again.
          stencil.setLocked(true);
        }
        gl.render(scene, view.camera);
      }
    } finally {
      stencil.setLocked(false);
      stencil.setTest(false);
      gl.setScissorTest(false);
      if (target) target.scissorTest = false;
    }
  }

  /** Marks each pixel with the index of its view. The first view's pixels are those left clear. */
  private drawMasks({ views, viewport: { width, height } }: Picture): void {
    for (const mask of this.masks) mask.clear();
    for (const [index, { region }] of views.slice(1).entries()) {
      const mask = this.masks[index] ?? new Triangles({ position: 3 }, { ...MASK, stencilRef: index + 1 });
      this.masks[index] = mask;
      if (!mask.mesh.parent) this.maskScene.add(mask.mesh);
      for (const polygon of region.polygons) {
        for (let last = 2; last < polygon.length; last++) {
          for (const corner of [polygon[0], polygon[last - 1], polygon[last]]) {
            if (corner) mask.addCorner((2 * corner.x) / width - 1, 1 - (2 * corner.y) / height, 0);
          }
        }
      }
    }
    this.gl.render(this.maskScene, this.flat);
  }

  /** Spares the work of testing, and of resolving samples, outside the rectangle around a region. */
  private crop(view: View, { viewport }: Picture, target: WebGLRenderTarget | null): void {
    const { gl, scissor } = this;
    const { left, right, bottom, top } = extentOf(view, viewport);
    const wide = gl.domElement.width / viewport.width;
    const high = gl.domElement.height / viewport.height;
    const x = Math.floor(left * wide);
    const y = Math.floor(bottom * high);
    scissor.set(x, y, Math.ceil(right * wide) - x, Math.ceil(top * high) - y);
    if (target) {
      target.scissor.copy(scissor);
      target.scissorTest = true;
      gl.setRenderTarget(target);
    } else {
      gl.setScissor(scissor);
      gl.setScissorTest(true);
    }
  }
}
