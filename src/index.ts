/** What a game's rules import. Nothing here touches a screen, a socket or a clock. */
export * from "./physics/index.ts";
export type { Chosen } from "./sim/choice-form.ts";
export { type Choice, type Choices, choices } from "./sim/choices.ts";
export { type Command, type CommandType, command } from "./sim/command.ts";
export { type AnyComponent, type Component, component } from "./sim/component.ts";
export { type ConsoleCommand, consoleCommand, type Variable, variables } from "./sim/console.ts";
export { type Effect, effect } from "./sim/effect.ts";
export { type Entity, entity, NO_ENTITY } from "./sim/entity.ts";
export { type EventType, event, type GameEvent } from "./sim/event.ts";
export { type EventHandler, eventManager, type Occasion, on } from "./sim/event-manager.ts";
export {
  type Assets,
  type Bot,
  defineGame,
  type Game,
  type GameDefinition,
  type HostSide,
  hostOnly,
  type Result,
  type System,
} from "./sim/game.ts";
export { type GameRecord, hostRecord } from "./sim/host-record.ts";
export { Focus, type Interest, Nimbus } from "./sim/interest.ts";
export type { Legend } from "./sim/legend.ts";
export { Mirrored, Passive, Predicted, Riding, SentTo } from "./sim/marks.ts";
export * as math from "./sim/math.ts";
export { type Message, type MessageType, message, type Post } from "./sim/message.ts";
export type { Player } from "./sim/player.ts";
export { childOf, ownedBy, type Part, type Prefab, parsePrefabs, prefab, withChild } from "./sim/prefab.ts";
export type { Random } from "./sim/random.ts";
export { lockstep, type SyncSettings, snapshots, TICKS_PER_SECOND } from "./sim/sync-settings.ts";
export { type Pace, setTimeline, Timeline, ticksOn, timeOn } from "./sim/timeline.ts";
export type { World } from "./sim/world.ts";
export type { WorldView } from "./sim/world-view.ts";
export type { ZoneArea, ZonePlan } from "./sim/zone-plan.ts";
export { bool, button, oneOf } from "./wire/choice-fields.ts";
export { array, stick, struct } from "./wire/compound-fields.ts";
export type { Field, Fields, Values } from "./wire/field.ts";
export { angle, axis, fixed, int, tick } from "./wire/number-fields.ts";
export { quaternion } from "./wire/quaternion-field.ts";
export type { Quaternion } from "./wire/rotation.ts";
export { string } from "./wire/string-field.ts";
export { suggest } from "./wire/suggest.ts";
