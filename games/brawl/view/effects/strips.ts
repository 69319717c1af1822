import {
  BufferAttribute,
  BufferGeometry,
  type Color,
  DoubleSide,
  DynamicDrawUsage,
  Mesh,
  MeshBasicMaterial,
} from "three";

const MOST_POINTS = 8192;

/** Draws a frame's coloured triangles on the play plane in one call. Any beyond its room are left out. */
export class Strips {
  readonly mesh: Mesh<BufferGeometry, MeshBasicMaterial>;
  private readonly positions = new BufferAttribute(new Float32Array(MOST_POINTS * 3), 3);
  private readonly colours = new BufferAttribute(new Float32Array(MOST_POINTS * 4), 4);
  private readonly corners = new BufferAttribute(new Uint16Array(MOST_POINTS * 6), 1);
  private points = 0;
  private cornerCount = 0;

  constructor() {
    const { positions, colours, corners } = this;
    for (const attribute of [positions, colours, corners]) attribute.setUsage(DynamicDrawUsage);
    const geometry = new BufferGeometry().setAttribute("position", positions).setAttribute("color", colours);
    const material = new MeshBasicMaterial({
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    this.mesh = new Mesh(geometry.setIndex(corners), material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 2;
    this.mesh.visible = false;
  }

  point(x: number, y: number, { r, g, b }: Color, opacity: number): void {
    if (this.points < MOST_POINTS) {
      this.positions.setXYZ(this.points, x, y, 0);
      this.colours.setXYZW(this.points, r, g, b, opacity);
    }
    this.points++;
  }

  /** Fills the band between the last `across` points and the `across` before them. */
  join(across: number): void {
    if (this.points > MOST_POINTS) return;
    const { array } = this.corners;
    for (let at = this.points - across; at < this.points - 1; at++) {
      array[this.cornerCount++] = at;
      array[this.cornerCount++] = at + 1;
      array[this.cornerCount++] = at - across;
      array[this.cornerCount++] = at + 1;
      array[this.cornerCount++] = at + 1 - across;
      array[this.cornerCount++] = at - across;
    }
  }

  /** Hands over what was added, and starts on the next frame. */
  flush(): void {
    const points = Math.min(MOST_POINTS, this.points);
    this.mesh.visible = this.cornerCount > 0;
    this.mesh.geometry.setDrawRange(0, this.cornerCount);
    if (this.mesh.visible) {
      upload(this.positions, points * 3);
      upload(this.colours, points * 4);
      upload(this.corners, this.cornerCount);
    }
    this.points = 0;
    this.cornerCount = 0;
  }
}

function upload(attribute: BufferAttribute, count: number): void {
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, count);
  attribute.needsUpdate = true;
}
