/** A place in the play plane, in metres. */
export type Point = readonly [x: number, y: number];
