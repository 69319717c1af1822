import {
  DirectionalLight,
  HemisphereLight,
  MathUtils,
  type Object3D,
  PerspectiveCamera,
  Scene,
  type WebGLRenderer,
} from "three";
import type { Box } from "../camera/framing.ts";
import { openWebGl } from "./webgl.ts";

/** A long lens, which flatters a face. */
const FIELD_DEGREES = 18;
/** Drawn this much too large and scaled down, for smooth edges on any hardware. */
const OVERSAMPLE = 2;

export interface PortraitOptions {
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** What must be in the picture, on the plane z = 0, as seen from +z. */
  readonly box: Readonly<Box>;
}

/** An empty scene, with lights that show a model well from +z. */
export function litStudio(): Scene {
  const key = new DirectionalLight(0xfff0d8, 2.2);
  const rim = new DirectionalLight(0xbfd8ff, 2.4);
  key.position.set(-3, 5, 8);
  rim.position.set(6, 3, -5);
  return new Scene().add(new HemisphereLight(0xdfeeff, 0x8a7c90, 1.6), key, rim);
}

/**
 * Takes pictures of models on a transparent background, under lights of its own. It has a WebGL context of its own
 * too, so that the screen is left alone: take a batch, then `close` it.
 */
export class Portraits {
  private readonly gl: WebGLRenderer = openWebGl({ alpha: true });
  private readonly studio = litStudio();
  private readonly camera = new PerspectiveCamera(FIELD_DEGREES);

  /** A new 2D canvas with `model` as it is posed now. The model is back with its parent afterwards. */
  take(model: Object3D, { width, height, box }: PortraitOptions): HTMLCanvasElement {
    const { gl, camera } = this;
    const metresHigh = Math.max(box.top - box.bottom, ((box.right - box.left) * height) / width);
    const distance = metresHigh / 2 / Math.tan(MathUtils.degToRad(FIELD_DEGREES / 2));
    camera.position.set((box.left + box.right) / 2, (box.bottom + box.top) / 2, distance);
    camera.aspect = width / height;
    camera.near = distance / 10;
    camera.far = distance * 10;
    camera.updateProjectionMatrix();
    gl.setSize(width * OVERSAMPLE, height * OVERSAMPLE, false);

    const { parent } = model;
    this.studio.add(model);
    try {
      gl.render(this.studio, camera);
    } finally {
      model.removeFromParent();
      parent?.add(model);
    }
    const canvas = document.createElement("canvas");
    canvas.width = width;
    canvas.height = height;
    canvas.getContext("2d")?.drawImage(gl.domElement, 0, 0, width, height);
    return canvas;
  }

  close(): void {
    this.gl.dispose();
    this.gl.forceContextLoss();
  }
}
