import {
  BoxGeometry,
  ExtrudeGeometry,
  Group,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  Path,
  Shape,
  Vector2,
} from "three";
import type { Point, TerrainShape } from "trifulca/terrain";
import { CRATE_HALF, type Stage } from "../../rules/index.ts";
import { Crates } from "../scenery/crates.ts";
import { slabOf } from "../scenery/slabs.ts";

const CLAY = new MeshLambertMaterial({ color: 0x6a6f9a });

const vectorsOf = (ring: readonly Point[]): Vector2[] => ring.map(([x, y]) => new Vector2(x, y));

/** A stage in plain clay, from its rules alone. It can be played while its scenery is on the way, or broken. */
export class BareStage {
  readonly root = new Group();
  private readonly ground = new Mesh(undefined, CLAY);
  private readonly slabs: Object3D[];
  private shape: TerrainShape | undefined;

  constructor(private readonly stage: Stage) {
    this.slabs = stage.platforms.map((platform) => slabOf(platform, CLAY));
    this.ground.position.z = stage.depth.back;
    this.root.add(new HemisphereLight(0xffffff, 0x504868, 3), this.ground, ...this.slabs);
  }

  showTerrain(shape: TerrainShape): void {
    if (shape === this.shape) return;
    this.shape = shape;
    const faces = shape.regions.map(({ outline, holes }) => {
      const face = new Shape(vectorsOf(outline));
      face.holes = holes.map((hole) => new Path(vectorsOf(hole)));
      return face;
    });
    const { back, front } = this.stage.depth;
    this.ground.geometry.dispose();
    this.ground.geometry = new ExtrudeGeometry(faces, { depth: front - back, bevelEnabled: false });
  }

  movePlatform(index: number, dx: number, dy: number): void {
    this.slabs[index]?.position.set(dx, dy, 0);
  }
}

/** Plain boxes, to stand in for crates in the same way. */
export function bareCrates(): Crates {
  return new Crates(new Mesh(new BoxGeometry(2, 2, 2).scale(...CRATE_HALF), CLAY));
}
