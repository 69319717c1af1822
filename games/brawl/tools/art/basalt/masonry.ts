import { type BufferGeometry, Color, Matrix3, Mesh, Plane, Raycaster, Vector3 } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { Dice } from "../mesh/dice.ts";
import { aim, lathe, type Point } from "../mesh/shapes.ts";
import type { Paint } from "../mesh/surface.ts";

const BEVEL_METRES = 0.022;
const SIGNS = [1, -1];

/** How a block is dressed. */
export interface Cut {
  /** The share of each corner that is struck off: 0 leaves a brick, and 0.3 a boulder. */
  round?: number;
  /** How much wider the top is than the middle, as a share. */
  flare?: number;
  seed?: number;
}

/** A block about the origin. */
export function hew(half: Point, { round = 0.24, flare = 0, seed = 1 }: Cut = {}): BufferGeometry {
  const dice = new Dice(seed * 7919);
  const planes: Plane[] = [];
  const strike = (x: number, y: number, z: number, distance: number) =>
    planes.push(new Plane(new Vector3(x / half[0], y / half[1], z / half[2]), -distance).normalize());
  const near = (value: number) => value + dice.spread(round * 0.6);
  for (const a of SIGNS) {
    strike(a, -flare, 0, 1);
    strike(0, a, 0, 1);
    strike(0, -flare, a, 1);
    if (round === 0) continue;
    for (const b of SIGNS) {
      strike(near(a), -flare * 2, near(b), 2 - round * 2);
      for (const c of SIGNS) strike(near(a), near(c * 1.2), near(b), 3.2 - round * 4.6);
    }
  }
  return dress(planes);
}

/** A six-sided column up the Y axis with a slanting top, as basalt breaks. */
export function column(radius: number, height: number, slant = 0.3): BufferGeometry {
  const sides = Array.from({ length: 6 }, (_, side) => {
    const angle = (side / 6) * Math.PI * 2;
    return new Plane(new Vector3(Math.cos(angle), 0, Math.sin(angle)), -radius * 0.9);
  });
  const top = new Plane(new Vector3(slant, 1, slant), -height).normalize();
  return dress([...sides, top, new Plane(new Vector3(0, -1, 0), 0)]);
}

/**
 * The solid within `planes`, with flat faces and narrow bevels. The normals turn across the bevels
 * without a break, so the faces look chiselled while an outline drawn along the normals stays whole.
 */
function dress(planes: readonly Plane[]): BufferGeometry {
  const corners = cornersOf(planes);
  const inset = planes.flatMap((plane) => {
    const face = corners.filter((corner) => Math.abs(plane.distanceToPoint(corner)) < 1e-6);
    const middle = face.reduce((sum, corner) => sum.addScaledVector(corner, 1 / face.length), new Vector3());
    // Each corner steps in from both of its edges.
    return face.map((corner) => {
      const edges = planes.filter(
        (other) => other !== plane && Math.abs(other.distanceToPoint(corner)) < 1e-6,
      );
      const inward = new Vector3();
      for (const { normal } of edges) inward.sub(normal.clone().projectOnPlane(plane.normal).normalize());
      return corner.clone().add(inward.setLength(Math.min(BEVEL_METRES, corner.distanceTo(middle) * 0.3)));
    });
  });
  const geometry = new ConvexGeometry(inset);
  const positions = geometry.getAttribute("position");
  for (let index = 0; index < positions.count; index++) {
    const point = new Vector3().fromBufferAttribute(positions, index);
    const { normal } = planes.reduce((a, b) => (a.distanceToPoint(point) > b.distanceToPoint(point) ? a : b));
    geometry.getAttribute("normal").setXYZ(index, normal.x, normal.y, normal.z);
  }
  return geometry;
}

function cornersOf(planes: readonly Plane[]): Vector3[] {
  const corners: Vector3[] = [];
  for (const [i, a] of planes.entries()) {
    for (const [j, b] of planes.slice(0, i).entries()) {
      for (const c of planes.slice(0, j)) {
        const normals = new Matrix3().fromArray([...a.normal, ...b.normal, ...c.normal]).transpose();
        if (Math.abs(normals.determinant()) < 1e-9) continue;
        const corner = new Vector3(-a.constant, -b.constant, -c.constant).applyMatrix3(normals.invert());
        if (planes.every((plane) => plane.distanceToPoint(corner) < 1e-6)) corners.push(corner);
      }
    }
  }
  return corners;
}

/** Bleached where it faces the sky. */
export function weathered(colour: number): Paint {
  return (_, normal) => new Color(colour).multiplyScalar(normal.y > 0.75 ? 1.35 : 1);
}

/** A line through `points`, laid on `block` as seen from the direction `from`: a seam or a rune's stroke. */
export function trace(
  block: BufferGeometry,
  from: Point,
  width: number,
  points: readonly Point[],
): BufferGeometry[] {
  const outward = new Vector3(...from).normalize();
  const laid = points.map((point): Point => {
    const ray = new Raycaster(new Vector3(...point).addScaledVector(outward, 2), outward.clone().negate());
    const hit = ray.intersectObject(new Mesh(block))[0];
    if (!hit) throw new Error(`A line misses its block at ${point.join(", ")}.`);
    return hit.point.toArray();
  });
  return laid.flatMap((start, index) => {
    const end = laid[index + 1];
    if (!end) return [];
    const length = new Vector3(...start).distanceTo(new Vector3(...end));
    const stroke = lathe(
      [
        [-width / 2, 0],
        [0, width / 2],
        [length, width / 2],
        [length + width / 2, 0],
      ],
      4,
    );
    return [aim(stroke, start, end)];
  });
}
