import { type BufferGeometry, Color, Triangle, Vector3 } from "three";

/** One colour, or a colour chosen for each triangle. Numbers are sRGB, as `0xrrggbb`. */
export type Paint = number | Color | ((centre: Vector3, normal: Vector3) => number | Color);

/** Up to four bones by name, with weights that sum to one. */
export type Weights = readonly (readonly [bone: string, weight: number])[];

/** One bone that carries a whole part, or weights chosen for each vertex. */
export type Skin = string | ((position: Vector3) => Weights);

export interface Vertex {
  position: number[];
  normal: number[];
  /** Linear RGBA bytes. */
  colour: number[];
  weights: Weights;
}

/** Rounding to a power of two zeroes a float's low bits, which halves the compressed download. */
export function snap(values: number[], stepsPerUnit: number): number[] {
  return values.map((value) => Math.round(value * stepsPerUnit) / stepsPerUnit + 0);
}

/** Gathers painted parts into one indexed triangle list, which becomes one draw call. */
export class Surface {
  readonly vertices: Vertex[] = [];
  readonly indices: number[] = [];
  private readonly indexByKey = new Map<string, number>();

  /** `smooth` keeps each part's own normals; `faceted` gives every triangle its own. */
  constructor(private readonly shading: "smooth" | "faceted") {}

  add(geometry: BufferGeometry, paint: Paint, skin?: Skin): void {
    const loose = geometry.index ? geometry.toNonIndexed() : geometry;
    const read = (name: string, at: number) =>
      new Vector3().fromBufferAttribute(loose.getAttribute(name), at);

    for (let first = 0; first < loose.getAttribute("position").count; first += 3) {
      const face = new Triangle(
        read("position", first),
        read("position", first + 1),
        read("position", first + 2),
      );
      if (face.getArea() < 1e-8) continue;
      const faceNormal = face.getNormal(new Vector3());
      const chosen = typeof paint === "function" ? paint(face.getMidpoint(new Vector3()), faceNormal) : paint;
      const { r, g, b } = new Color(chosen);
      const colour = [r, g, b, 1].map((channel) => Math.round(Math.min(1, channel) * 255));

      for (const [corner, position] of [face.a, face.b, face.c].entries()) {
        const normal = this.shading === "smooth" ? read("normal", first + corner).normalize() : faceNormal;
        this.addVertex({
          position: snap(position.toArray(), this.shading === "smooth" ? 2048 : 256),
          normal: snap(normal.toArray(), 256),
          colour,
          weights: typeof skin === "string" ? [[skin, 1]] : (skin?.(position) ?? []),
        });
      }
    }
  }

  private addVertex(vertex: Vertex): void {
    const key = JSON.stringify(vertex);
    const index = this.indexByKey.get(key) ?? this.vertices.push(vertex) - 1;
    this.indexByKey.set(key, index);
    this.indices.push(index);
  }
}
