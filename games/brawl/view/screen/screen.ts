import { Material, Mesh, type Scene, type WebGLRenderer } from "three";
import type { Settings } from "trifulca/client";
import type { Picture } from "../camera/picture.ts";
import type { Finish } from "./finish.ts";
import { Regions } from "./regions.ts";
import { Seams } from "./seams.ts";
import { openWebGl } from "./webgl.ts";

/** `basic` must stay cheap on a software renderer: Lambert shading, no shadow map, no antialiasing. */
type Quality = Settings["quality"];

/** The most pixels drawn for one CSS pixel, and in all. A larger window gets a stretched picture. */
const LIMITS: Readonly<Record<Quality, { readonly ratio: number; readonly pixels: number }>> = {
  basic: { ratio: 1, pixels: 1280 * 720 },
  full: { ratio: 2, pixels: 2560 * 1440 },
};

/** Whether shadows are on is compiled into each shader. */
function recompile(scene: Scene): void {
  scene.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    for (const material of [object.material].flat())
      if (material instanceof Material) material.needsUpdate = true;
  });
}

/**
 * The canvas. To look the same in both qualities, a shader of its scene must work in linear light, and end with
 * three's `tonemapping_fragment` and `colorspace_fragment`. No material may use the stencil buffer.
 */
export class Screen {
  private readonly gl: WebGLRenderer;
  private readonly regions: Regions;
  private readonly seams = new Seams();
  private finish: Finish | undefined;
  private loading: Promise<void> | undefined;

  constructor(container: HTMLElement) {
    this.gl = openWebGl({ stencil: true, powerPreference: "high-performance" });
    this.regions = new Regions(this.gl);
    this.gl.domElement.className = "brawl-canvas";
    container.append(this.gl.domElement);
  }

  /** Loads what a quality needs, except for ambient occlusion, which follows by itself. It never fails. */
  async prepare(quality: Quality): Promise<void> {
    if (quality === "basic") return;
    this.loading ??= this.loadFinish().catch((cause: unknown) => {
      console.warn("Brawl stays at basic quality.", cause);
    });
    await this.loading;
  }

  /**
   * `quality` may change from frame to frame. Until full quality has loaded, and where it cannot run, basic is drawn.
   * While the WebGL context is lost it draws nothing. Everything is uploaded again when that comes back.
   */
  render(scene: Scene, picture: Picture, quality: Quality): void {
    const { gl } = this;
    const [first] = picture.views;
    if (!first || gl.getContext().isContextLost()) return;
    if (!this.loading) void this.prepare(quality);
    const finish = quality === "full" ? this.finish : undefined;
    this.resize(picture, finish ? "full" : "basic");
    if (gl.shadowMap.enabled !== (finish !== undefined)) {
      gl.shadowMap.enabled = finish !== undefined;
      recompile(scene);
    }
    this.regions.draw(scene, picture, finish?.buffer ?? null);
    finish?.present(scene, first.camera);
    this.seams.draw(gl, picture);
  }

  private async loadFinish(): Promise<void> {
    const { Finish } = await import("./finish.ts");
    const { extensions } = this.gl;
    if (!extensions.has("EXT_color_buffer_float") && !extensions.has("EXT_color_buffer_half_float")) {
      throw new Error("This browser cannot draw to an HDR buffer.");
    }
    this.finish = new Finish(this.gl);
    this.finish.loadOcclusion().catch((cause: unknown) => {
      console.warn("Brawl goes without ambient occlusion.", cause);
    });
  }

  private resize({ viewport }: Picture, quality: Quality): void {
    const { gl } = this;
    const limits = LIMITS[quality];
    const ratio = Math.min(
      devicePixelRatio,
      limits.ratio,
      Math.sqrt(limits.pixels / (viewport.width * viewport.height)),
    );
    const width = Math.max(1, Math.floor(viewport.width * ratio));
    const height = Math.max(1, Math.floor(viewport.height * ratio));
    if (width !== gl.domElement.width || height !== gl.domElement.height) gl.setSize(width, height, false);
    if (quality === "full") this.finish?.resize(width, height);
    else this.finish?.resize(1, 1);
  }
}
