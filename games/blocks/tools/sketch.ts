/** Draws a level in units, with y up from its bottom left, and keeps it as Tiled's objects. */

export const PIXELS = 32;

export type Value = string | number | boolean | { readonly colour: string } | { readonly object: number };
export type Values = Readonly<Record<string, Value>>;
export type Pair = readonly [x: number, y: number];

/** In pixels, with y down. */
export interface Shape {
  readonly id: number;
  readonly name: string;
  readonly type: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly line?: { readonly kind: "polygon" | "polyline"; readonly points: readonly Pair[] };
  readonly text?: string;
  readonly properties: Values;
}

export const LAYER_COLOURS = {
  Walls: "#303a4e",
  Ledges: "#6b7a99",
  Hazards: "#ff4d5e",
  Things: "#ffb347",
  Notes: "#8ce99a",
};
type LayerName = keyof typeof LAYER_COLOURS;

export interface Heading {
  readonly title: string;
  readonly narration: string;
  readonly palette: Readonly<Record<"sky" | "haze" | "ground" | "light", string>>;
  readonly tag?: boolean;
}

/** A way for a platform or a hazard: steps from where it starts, with the path's own properties. */
interface Way {
  readonly by: readonly Pair[];
  readonly loops?: boolean;
  readonly speed?: number;
  readonly wait?: number;
  readonly phase?: number;
  readonly circuit?: string;
  readonly solid?: boolean;
}

export class Sketch {
  readonly width: number;
  readonly height: number;
  readonly properties: Values;
  readonly layers: Record<LayerName, Shape[]> = { Walls: [], Ledges: [], Hazards: [], Things: [], Notes: [] };
  nextId = 1;

  constructor(width: number, height: number, { palette, ...heading }: Heading) {
    this.width = width;
    this.height = height;
    const colours = Object.entries(palette).map(([name, colour]) => [name, { colour }]);
    this.properties = { ...heading, ...Object.fromEntries(colours) };
  }

  wall(left: number, bottom: number, right: number, top: number): void {
    this.box("Walls", "", left, bottom, right, top);
  }

  /** A wall from the bottom of the map up. */
  ground(left: number, right: number, top: number): void {
    this.wall(left, 0, right, top);
  }

  /** Ground whose top follows these points. */
  hill(...points: Pair[]): void {
    const [left, right] = [points[0]?.[0] ?? 0, points.at(-1)?.[0] ?? 0];
    this.line("Walls", "", "polygon", [[left, 0], ...points, [right, 0]]);
  }

  ledge(left: number, right: number, top: number): void {
    this.box("Ledges", "", left, top - 0.375, right, top);
  }

  hazard(left: number, bottom: number, right: number, top: number, way?: Way): void {
    this.box(
      "Hazards",
      "",
      left,
      bottom,
      right,
      top,
      way && this.path((left + right) / 2, (bottom + top) / 2, way),
    );
  }

  /** A deadly pool, sunk into ground whose top is at `top`, and which reaches down to `bottom`. */
  pool(left: number, right: number, top: number, bottom = 0): void {
    this.wall(left, bottom, right, top - 2);
    this.hazard(left, top - 2, right, top - 0.75);
  }

  platform(left: number, right: number, top: number, way: Way): void {
    this.box(
      "Things",
      "platform",
      left,
      top - 0.5,
      right,
      top,
      this.path((left + right) / 2, top - 0.25, way),
    );
  }

  spawn(x: number, floor: number): void {
    this.box("Things", "spawn", x - 0.5, floor, x + 0.5, floor + 1);
  }

  /** It is taller than a jump, so that nobody misses it. */
  checkpoint(x: number, floor: number): void {
    this.box("Things", "checkpoint", x - 0.25, floor, x + 0.25, floor + 3.25);
  }

  exit(x: number, floor: number): void {
    this.box("Things", "exit", x - 1, floor, x + 1, floor + 2.5);
  }

  spring(x: number, floor: number, height: number): void {
    this.box("Things", "spring", x - 0.75, floor, x + 0.75, floor + 0.25, { height });
  }

  plate(x: number, floor: number, circuit: string): void {
    this.box("Things", "plate", x - 1, floor, x + 1, floor + 0.25, { circuit });
  }

  timer(x: number, floor: number, circuit: string, seconds: number): void {
    this.box("Things", "timer", x - 0.75, floor, x + 0.75, floor + 0.25, { circuit, seconds });
  }

  lever(x: number, floor: number, circuit: string): void {
    this.box("Things", "lever", x - 0.25, floor, x + 0.25, floor + 1, { circuit });
  }

  door(left: number, bottom: number, right: number, top: number, circuit: string): void {
    this.box("Things", "door", left, bottom, right, top, { circuit });
  }

  bridge(left: number, right: number, top: number, circuit: string): void {
    this.box("Things", "bridge", left, top - 0.375, right, top, { circuit });
  }

  /** A lever on a shelf from `x` to `x` + 3, too high for one block. A pillar hangs behind it from `ceiling`. */
  perch(x: number, top: number, circuit: string, ceiling = this.height): void {
    this.wall(x, top - 0.5, x + 3, top);
    this.wall(x + 3, top - 0.5, x + 4, ceiling);
    this.lever(x + 1.75, top, circuit);
  }

  /** Centred on `x` and `y`. */
  caption(x: number, y: number, text: string, width = 12): void {
    this.add("Notes", { ...this.rectangle(x - width / 2, y - 1, x + width / 2, y + 1), text });
  }

  zone(name: string, left: number, right: number): void {
    this.add("Notes", { ...this.rectangle(left, 0, right, this.height), name, type: "zone" });
  }

  route(...points: Pair[]): void {
    this.line("Notes", "route", "polyline", points);
  }

  private path(x: number, y: number, { by, loops, ...properties }: Way): Values {
    const points = by.map(([dx, dy]): Pair => [x + dx, y + dy]);
    return {
      path: { object: this.line("Things", "path", loops ? "polygon" : "polyline", [[x, y], ...points]) },
      ...properties,
    };
  }

  private line(
    layer: LayerName,
    type: string,
    kind: "polygon" | "polyline",
    points: readonly Pair[],
  ): number {
    const [[x, y] = [0, 0]] = points;
    const relative = points.map(([toX, toY]): Pair => [(toX - x) * PIXELS, (y - toY) * PIXELS]);
    return this.add(layer, { ...this.rectangle(x, y, x, y), type, line: { kind, points: relative } });
  }

  private box(
    layer: LayerName,
    type: string,
    left: number,
    bottom: number,
    right: number,
    top: number,
    properties: Values = {},
  ): void {
    this.add(layer, { ...this.rectangle(left, bottom, right, top), type, properties });
  }

  private rectangle(left: number, bottom: number, right: number, top: number): Omit<Shape, "id"> {
    const size = { width: (right - left) * PIXELS, height: (top - bottom) * PIXELS };
    return { name: "", type: "", x: left * PIXELS, y: (this.height - top) * PIXELS, ...size, properties: {} };
  }

  private add(layer: LayerName, shape: Omit<Shape, "id">): number {
    this.layers[layer].push({ id: this.nextId, ...shape });
    return this.nextId++;
  }
}
