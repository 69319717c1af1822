/** What a map may hold. docs/tiled.md states the same numbers. */
export const LIMITS = {
  /** Of the map, its tilesets and its templates together. */
  bytes: 32 << 20,
  /** Of all tile layers together, empty cells included. Data never inflates past four bytes a cell. */
  cells: 1 << 24,
  /** How far from the origin a column or a row can be. */
  column: 1 << 15,
  /** The size of any other number: a position, a length, an offset. */
  number: 1e9,
  layers: 1024,
  objects: 100_000,
  /** Tiles that differ in their number or their flips. */
  kindsOfCell: 1 << 18,
  polygonPoints: 4096,
  polygonCrossings: 1024,
  /** Of groups in groups, and of properties in properties. */
  depth: 32,
} as const;

/** A count as messages give it. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
