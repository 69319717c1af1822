import {
  BoxGeometry,
  BufferGeometry,
  Float32BufferAttribute,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";

export type Point = readonly [x: number, y: number, z: number];

/** A cross-section of a limb: how far along it is, in metres, and its two radii. */
export type Ring = readonly [along: number, radiusX: number, radiusZ?: number];

/**
 * Joins rows of equal length into quads. Seen from the front, a row runs left to right and
 * later rows lie higher. With `closed`, each row's last point joins its first.
 * With `weave`, the diagonals alternate, so that facets show no grain.
 */
export function sheet(
  rows: readonly (readonly Point[])[],
  { closed = false, weave = false } = {},
): BufferGeometry {
  const width = rows[0]?.length ?? 0;
  const indices: number[] = [];
  for (let row = 0; row < rows.length - 1; row++) {
    for (let column = 0; column < (closed ? width : width - 1); column++) {
      const left = row * width + column;
      const right = row * width + ((column + 1) % width);
      if (weave && (row + column) % 2 === 1)
        indices.push(left, right, left + width, right, right + width, left + width);
      else indices.push(left, right, right + width, left, right + width, left + width);
    }
  }
  const geometry = new BufferGeometry().setIndex(indices);
  geometry.setAttribute("position", new Float32BufferAttribute(rows.flat(2), 3));
  geometry.computeVertexNormals();
  return geometry;
}

/** A round form up the Y axis, through rings in rising order. A radius of zero closes an end. */
export function lathe(rings: readonly Ring[], sides = 10): BufferGeometry {
  const rows = rings.map(([y, radiusX, radiusZ = radiusX]) =>
    Array.from({ length: sides }, (_, side): Point => {
      const angle = (side / sides) * Math.PI * 2;
      return [Math.sin(angle) * radiusX, y, Math.cos(angle) * radiusZ];
    }),
  );
  return sheet(rows, { closed: true });
}

/** Moves a form built up the Y axis so that it starts at `from` and points at `towards`. */
export function aim(geometry: BufferGeometry, from: Point, towards: Point): BufferGeometry {
  const direction = new Vector3(...towards).sub(new Vector3(...from)).normalize();
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), direction);
  return geometry.applyQuaternion(turn).translate(...from);
}

/** A tapering tuft, claw or shard with a slight belly. */
export function spike(from: Point, tip: Point, radius: number, sides = 5): BufferGeometry {
  const length = new Vector3(...tip).distanceTo(new Vector3(...from));
  return aim(
    lathe(
      [
        [0, radius * 0.8],
        [length * 0.4, radius],
        [length, 0],
      ],
      sides,
    ),
    from,
    tip,
  );
}

export function ellipsoid(centre: Point, radii: Point, sides = 10, rows = 7): BufferGeometry {
  return new SphereGeometry(1, sides, rows).scale(...radii).translate(...centre);
}

export function box(centre: Point, size: Point): BufferGeometry {
  return new BoxGeometry(...size).translate(...centre);
}
