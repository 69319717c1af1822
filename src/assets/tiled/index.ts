/** Reads Tiled maps for a game's rules: see docs/tiled.md. `trifulca/client` has the painter for their art. */
export { cssColour } from "./colour.ts";
export { objectBounds, objectPieces, objectPoints, type Piece, type Space } from "./geometry.ts";
export { layerPieces } from "./layer-geometry.ts";
export type {
  Cell,
  ImageLayer,
  ObjectLayer,
  Properties,
  Rectangle,
  Tile,
  TiledLayer,
  TiledMap,
  TiledObject,
  TileLayer,
} from "./model.ts";
export { readTiledMap } from "./read-map.ts";
