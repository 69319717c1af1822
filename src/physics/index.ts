/** 2D collision for characters and projectiles: see docs/physics.md. Each export is documented where it is defined. */

export type { MoveContacts } from "./contacts.ts";
export { ShapeHit } from "./hit.ts";
export { type MoveOptions, Mover, type MoverSettings, type MovingBody } from "./mover.ts";
export { shapePenetration, shapesOverlap, sweepShape } from "./pair.ts";
export { bounceResponse, type Collision, type CollisionResponse } from "./response.ts";
export type { ConvexShape } from "./shape.ts";
export { boxShape, capsuleShape, circleShape, mirrorShape, polygonShape, segmentShape } from "./shape.ts";
export type { MovingSolid, Solid, SolidFilter, SolidInit } from "./solid.ts";
export { Solids } from "./solids.ts";
