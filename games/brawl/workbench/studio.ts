import { OrthographicCamera } from "three";
import type { FighterKind, State } from "../rules/index.ts";
import { seatTint } from "../view/effects/tints.ts";
import { Figure } from "../view/fighters/figure.ts";
import { posedLook } from "../view/fighters/look.ts";
import type { Art } from "../view/library.ts";
import { litStudio } from "../view/screen/portraits.ts";
import { openWebGl } from "../view/screen/webgl.ts";
import type { Spot } from "./edited-fighter.ts";

/** In a profile with no perspective, each bone is drawn just where the rules have it. */
const PROFILE = { x: 0, y: 0, z: 0, yaw: Math.PI / 2 };
const BLUE_SEAT = 1;
const DEPTH_METRES = 12;

/** What a picture of `width` by `height` pixels shows: the spot at its middle, at `scale` pixels to a metre. */
export interface Framing extends Spot {
  readonly width: number;
  readonly height: number;
  readonly scale: number;
}

/** Draws one fighter on a clear canvas, in any tick of a move. */
export class Studio {
  private readonly gl: ReturnType<typeof openWebGl>;
  private readonly scene = litStudio();
  private shown: { readonly art: Art; readonly figure: Figure } | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.gl = openWebGl({ canvas, alpha: true, antialias: true });
  }

  draw(
    art: Art,
    kind: FighterKind,
    state: State,
    tick: number,
    { x, y, width, height, scale }: Framing,
  ): void {
    const { gl, scene } = this;
    if (this.shown?.art !== art) {
      this.shown?.figure.dispose();
      this.shown = { art, figure: new Figure(art, seatTint(BLUE_SEAT)) };
      scene.add(this.shown.figure.root);
    }
    // So many ticks in, nothing is left of the pose before.
    const look = { ...posedLook(kind, "idle", PROFILE, 0), state, ticks: Number.POSITIVE_INFINITY };
    this.shown.figure.show({ ...look, progress: tick / state.poses.last }, 0);
    const [right, up] = [width / scale / 2, height / scale / 2];
    const camera = new OrthographicCamera(-right, right, up, -up, 0, 2 * DEPTH_METRES);
    camera.position.set(x, y, DEPTH_METRES);
    const { domElement } = gl;
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (domElement.width !== across || domElement.height !== down) gl.setSize(across, down, false);
    gl.render(scene, camera);
  }

  close(): void {
    this.shown?.figure.dispose();
    this.gl.dispose();
    this.gl.forceContextLoss();
  }
}
