import {
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  type ShaderMaterialParameters,
} from "three";

const FIRST_CORNERS = 96;

/** Flat triangles over the screen that are listed anew each frame, and drawn in that order. */
export class Triangles {
  readonly mesh: Mesh;
  private readonly layout: Readonly<Record<string, number>>;
  private readonly stride: number;
  private buffer: InterleavedBuffer;
  private filled = 0;

  /** `layout` gives the size of each attribute of a corner, in order. One of them is `position`, of size 3. */
  constructor(layout: Readonly<Record<string, number>>, shader: ShaderMaterialParameters) {
    const flat = { depthTest: false, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    this.layout = layout;
    this.stride = Object.values(layout).reduce((sum, size) => sum + size);
    this.mesh = new Mesh(new BufferGeometry(), new ShaderMaterial({ ...flat, ...shader }));
    this.mesh.frustumCulled = false;
    this.buffer = this.attach(new Float32Array(FIRST_CORNERS * this.stride));
  }

  clear(): void {
    this.filled = 0;
    this.mesh.geometry.setDrawRange(0, 0);
  }

  addCorner(...values: number[]): void {
    if (this.filled === this.buffer.array.length) {
      const larger = new Float32Array(this.filled * 2);
      larger.set(this.buffer.array);
      this.buffer = this.attach(larger);
    }
    this.buffer.set(values, this.filled);
    this.buffer.needsUpdate = true;
    this.filled += this.stride;
    this.mesh.geometry.setDrawRange(0, this.filled / this.stride);
  }

  private attach(array: Float32Array): InterleavedBuffer {
    const buffer = new InterleavedBuffer(array, this.stride).setUsage(DynamicDrawUsage);
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry();
    let offset = 0;
    for (const [name, size] of Object.entries(this.layout)) {
      this.mesh.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
      offset += size;
    }
    return buffer;
  }
}
