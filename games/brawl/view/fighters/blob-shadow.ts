import { Mesh, MeshBasicMaterial, PlaneGeometry, type Vector3Like } from "three";
import { ShapeHit, type Solids } from "trifulca";
import { disc, graded, paint } from "../painting.ts";

const QUAD = new PlaneGeometry().rotateX(-Math.PI / 2);
/** At this height the blob has shrunk to nothing. */
const HIGHEST_METRES = 10;
/** Clear of paving and grass. */
const LIFT_METRES = 0.04;
/** Feet rest a hair off a floor, and smoothing may sink them a hair into it. */
const PROBE_METRES = 0.3;

const hit = new ShapeHit();
let shade: MeshBasicMaterial | undefined;

function paintShade(): MeshBasicMaterial {
  const alphaMap = paint(64, 64, (brush) => {
    brush.fillRect(0, 0, 64, 64);
    const fade = brush.createRadialGradient(32, 32, 0, 32, 32, 32);
    brush.fillStyle = graded(fade, [0, "#fff"], [0.55, "#ccc"], [1, "#000"]);
    disc(brush, 32, 32, 32);
  });
  return new MeshBasicMaterial({
    color: 0x0c0c24,
    alphaMap,
    transparent: true,
    opacity: 0.5,
    depthWrite: false,
  });
}

/** A dark spot straight under a fighter. It shows where a jump will land, which the slanting sun cannot. */
export class BlobShadow {
  readonly mesh: Mesh;

  /** `radius` is the body's. */
  constructor(private readonly radius: number) {
    shade ??= paintShade();
    this.mesh = new Mesh(QUAD, shade);
    this.mesh.visible = false;
  }

  /** With no `solids`, the feet are taken to be on a level floor. */
  show(feet: Vector3Like | undefined, solids?: Solids): void {
    const { mesh } = this;
    mesh.visible = false;
    if (!feet) return;
    const floor = solids?.raycast(feet.x, feet.y + PROBE_METRES, 0, -HIGHEST_METRES, undefined, hit);
    if (solids && !floor) return;
    const height = floor ? floor.distance - PROBE_METRES : 0;
    const width = (0.55 + 2.2 * this.radius) * (1 - height / HIGHEST_METRES);
    mesh.visible = true;
    mesh.position.set(feet.x, feet.y - height + LIFT_METRES, feet.z);
    mesh.rotation.z = floor ? Math.atan2(-floor.normalX, floor.normalY) : 0;
    mesh.scale.set(width, 1, width * 0.85);
  }
}
