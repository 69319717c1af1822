/**
 * A Tiled map, the same however it was saved. Lengths are the map's pixels, with y down, as in the editor.
 * Colours are CSS colours. Nothing in it changes after it is read.
 */

/** An upright box, from its lowest x and y. */
export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export type Point = readonly [x: number, y: number];

/** A class's value is nested properties, a reference is the object's id, and a file is a path among the assets. */
export type PropertyValue = string | number | boolean | Properties | readonly PropertyValue[];

/** The custom properties that were set in the editor, by name. */
export interface Properties {
  readonly [name: string]: PropertyValue | undefined;
}

/** What a maker can label. */
export interface Labelled {
  /** Tiled's "class", which some of its versions call "type". Empty if there is none. */
  readonly class: string;
  readonly properties: Properties;
}

export interface TiledImage {
  /** Its path among the assets, where it may be missing. For an embedded image, only a name. */
  readonly path: string;
  readonly embedded: Uint8Array<ArrayBuffer> | undefined;
  /** The colour that stands for transparency. */
  readonly transparent: string | undefined;
}

/** A part of an image. */
export interface Picture extends Rectangle {
  readonly image: TiledImage;
  /** Whether it is all of the image, even if that has been replaced by one of another size. */
  readonly isWhole: boolean;
}

export interface Tileset extends Labelled {
  readonly name: string;
  readonly offsetX: number;
  readonly offsetY: number;
  /** The point of a tile object that its position names, in parts of its size from the top left. */
  readonly anchor: Point;
  /** Whether a tile in a layer is drawn at its own size or at the map's. */
  readonly renderSize: "tile" | "grid";
  readonly keepsAspect: boolean;
}

/** One of a tileset's tiles, with its animation and its collision shapes. */
export interface Tile extends Labelled {
  /** Its number within its tileset. */
  readonly id: number;
  readonly tileset: Tileset;
  readonly width: number;
  readonly height: number;
  /** There is none if an image collection has lost the tile. */
  readonly picture: Picture | undefined;
  /** Empty unless it is animated. */
  readonly frames: readonly { readonly picture: Picture | undefined; readonly durationMs: number }[];
  /** What was drawn in Tiled's collision editor, from the tile's top left. */
  readonly collision: readonly TiledObject[];
}

/** A tile as it is placed. The diagonal flip swaps x and y, and comes before the other two. */
export interface Cell {
  readonly tile: Tile;
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly flipDiagonal: boolean;
}

export interface TiledText {
  readonly text: string;
  readonly fontFamily: string;
  readonly pixelSize: number;
  readonly colour: string;
  readonly wrap: boolean;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly underline: boolean;
  readonly strikeout: boolean;
  readonly kerning: boolean;
  readonly align: "left" | "center" | "right" | "justify";
  readonly verticalAlign: "top" | "center" | "bottom";
}

/** Its class and properties include what it inherits from its template and its tile. */
export interface TiledObject extends Labelled {
  readonly id: number;
  readonly name: string;
  readonly shape: "rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "tile" | "text";
  /**
   * The point that it turns about, with its layer's offset added. That is the top left of most shapes, but a
   * tile's anchor: `objectBounds` says where any object is.
   */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Clockwise. */
  readonly rotationDegrees: number;
  readonly visible: boolean;
  readonly opacity: number;
  /** Of a polygon or a polyline, from (x, y) and before rotation. */
  readonly points: readonly Point[];
  readonly cell: Cell | undefined;
  readonly text: TiledText | undefined;
}

export interface LayerGroup extends Labelled {
  readonly id: number;
  readonly name: string;
}

/** Visibility, opacity, tint, offset and parallax include those of the groups around the layer. */
export interface LayerBase extends LayerGroup {
  /** The outermost comes first. */
  readonly groups: readonly LayerGroup[];
  readonly visible: boolean;
  readonly opacity: number;
  readonly tint: string | undefined;
  /** Tiled's name for it, such as "normal", "add" or "multiply". */
  readonly blendMode: string;
  readonly offsetX: number;
  readonly offsetY: number;
  readonly parallaxX: number;
  readonly parallaxY: number;
}

/** A tile layer's cells. In an infinite map, columns and rows can be negative. */
export interface Cells {
  /** How many are not empty. */
  readonly count: number;
  /** The columns and rows that hold them all. */
  readonly extent: Rectangle;
  /** Each different cell once. Equal cells are the same object. */
  readonly kinds: readonly Cell[];
  at(column: number, row: number): Cell | undefined;
  /** Visits those that are not empty, row by row from the top left. */
  forEach(visit: (cell: Cell, column: number, row: number) => void): void;
}

/** A layer that is a grid of tiles. */
export interface TileLayer extends LayerBase {
  readonly kind: "tiles";
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly cells: Cells;
}

/** A layer of freely placed shapes, texts and tiles. */
export interface ObjectLayer extends LayerBase {
  readonly kind: "objects";
  readonly colour: string | undefined;
  readonly drawOrder: "topdown" | "index";
  readonly objects: readonly TiledObject[];
}

/** A layer that is one picture, which may repeat. */
export interface ImageLayer extends LayerBase {
  readonly kind: "image";
  readonly image: TiledImage | undefined;
  readonly repeatX: boolean;
  readonly repeatY: boolean;
}

/** Any layer. Tell them apart by `kind`. */
export type TiledLayer = TileLayer | ObjectLayer | ImageLayer;

/** A whole map, as `readTiledMap` gives it. */
export interface TiledMap extends Labelled {
  readonly path: string;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly infinite: boolean;
  /** The map's stated size, or for an infinite map the box around its tiles and objects. */
  readonly bounds: Rectangle;
  readonly renderOrder: "right-down" | "right-up" | "left-down" | "left-up";
  readonly background: string | undefined;
  readonly parallaxOrigin: Point;
  readonly tilesets: readonly Tileset[];
  /** From back to front. Groups are not listed: each layer names its own. */
  readonly layers: readonly TiledLayer[];
  /** The map's own file and all that it was found to need: tilesets, templates and images. Sorted. */
  readonly files: readonly string[];
  /** Faults that leave the map usable, such as a missing image. */
  readonly warnings: readonly string[];
}
