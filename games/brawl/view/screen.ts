import { type Camera, NeutralToneMapping, type Object3D, WebGLRenderer } from "three";
import type { Frame } from "trifulca/client";
import type { Quality } from "./quality.ts";

/** The most pixels drawn for one CSS pixel, and in all. A larger window gets a stretched picture. */
const LIMITS: Readonly<Record<Quality, { readonly ratio: number; readonly pixels: number }>> = {
  basic: { ratio: 1, pixels: 1280 * 720 },
  full: { ratio: 2, pixels: 3840 * 2160 },
};

function openWebGl(quality: Quality): WebGLRenderer {
  try {
    return new WebGLRenderer({ antialias: quality === "full", powerPreference: "high-performance" });
  } catch (cause) {
    throw new Error(
      "Brawl needs WebGL 2, which this browser does not offer. Turn on hardware acceleration, or try another browser.",
      { cause },
    );
  }
}

/** The canvas, kept at the size of its container. */
export class Screen {
  private readonly gl: WebGLRenderer;
  private readonly quality: Quality;
  private width = 0;
  private height = 0;

  constructor(container: HTMLElement, quality: Quality) {
    this.gl = openWebGl(quality);
    this.gl.toneMapping = NeutralToneMapping;
    this.gl.toneMappingExposure = 1.15;
    this.gl.shadowMap.enabled = quality === "full";
    this.gl.domElement.className = "brawl-canvas";
    this.quality = quality;
    container.append(this.gl.domElement);
  }

  render(world: Object3D, camera: Camera, { width, height }: Pick<Frame, "width" | "height">): void {
    const limits = LIMITS[this.quality];
    const ratio = Math.min(devicePixelRatio, limits.ratio, Math.sqrt(limits.pixels / (width * height)));
    if (width !== this.width || height !== this.height || ratio !== this.gl.getPixelRatio()) {
      this.width = width;
      this.height = height;
      this.gl.setDrawingBufferSize(width, height, ratio);
    }
    this.gl.render(world, camera);
  }
}
