/** Ready-made components and systems for 2D games: see docs/flat.md. */
export { type BodySettings, moveBodies } from "./bodies.ts";
export {
  Collidable,
  DeathZone,
  Drawable,
  FARTHEST,
  flatComponents,
  MOST_PATH_POINTS,
  Movable,
  Platform,
  Position,
  SpawnPoint,
  Trigger,
  Visitor,
} from "./components.ts";
export { Died, Entered, Landed, Left } from "./events.ts";
export { placeOnPath, platform } from "./platforms.ts";
export { respawn } from "./respawn.ts";
export { noticeVisitors } from "./visits.ts";
