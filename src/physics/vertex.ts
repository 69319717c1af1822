/** A place in the play plane, in metres. */
export type Vertex = readonly [x: number, y: number];
