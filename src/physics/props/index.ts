/** Rigid bodies in 3D: see docs/terrain-and-props.md. Each export is documented where it is defined. */

export type { Vertex } from "../vertex.ts";
export { BoxOutline, type HalfSize } from "./box-outline.ts";
export type { PropEasing } from "./easing.ts";
export type { PropPlatform } from "./level.ts";
export { loadRigidBodies } from "./load.ts";
export { PropPose } from "./pose.ts";
export { Prop, propRecords } from "./prop.ts";
export type { PropHost, PropHostOptions } from "./prop-host.ts";
export { type PropPlacement, type PropSettings, Props, type PropVelocity } from "./props.ts";
export type { LevelPiece, PropShape } from "./rigid-bodies.ts";
