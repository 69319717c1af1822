/** Destructible ground: see docs/terrain-and-props.md. Each export is documented where it is defined. */

export type { Vertex } from "../vertex.ts";
export { Cuts } from "./cuts.ts";
export type { Ledge } from "./ledges.ts";
export type { TerrainPiece } from "./pieces.ts";
export { type TerrainRegion, triangulate } from "./region.ts";
export { Terrain } from "./terrain.ts";
export type { LoosePiece, TerrainShape } from "./terrain-shape.ts";
