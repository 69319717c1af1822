import { CircleGeometry, Mesh, MeshBasicMaterial } from "three";
import type { Stage } from "../../rules/index.ts";
import { floorBelow } from "./floor-below.ts";
import type { Look } from "./look.ts";

const DISC = new CircleGeometry(0.52, 20).rotateX(-Math.PI / 2);
const SHADE = new MeshBasicMaterial({ color: 0x141838, transparent: true, opacity: 0.3, depthWrite: false });
/** At this height the blob has shrunk to nothing. */
const HIGHEST_METRES = 9;
/** Clear of paving and grass. */
const LIFT_METRES = 0.035;

/** A dark spot straight under a fighter. It shows where a jump will land, which the slanting sun cannot. */
export class BlobShadow {
  readonly mesh = new Mesh(DISC, SHADE);

  show(look: Look | undefined, stage: Stage): void {
    const floor = look ? floorBelow(stage, look.x, look.y) : -Infinity;
    const size = look ? 1 - (look.y - floor) / HIGHEST_METRES : 0;
    this.mesh.visible = size > 0;
    if (!look || size <= 0) return;
    this.mesh.position.set(look.x, floor + LIFT_METRES, look.z);
    this.mesh.scale.set(size, 1, size * 0.85);
  }
}
