import { defineGame, snapshots } from "trifulca";
import { loadRigidBodies, Prop, propRecords } from "trifulca/props";
import { scriptComponents, scriptRecords } from "trifulca/script";
import { Cuts } from "trifulca/terrain";
import { createBot } from "./bot/bot.ts";
import { Picks, Rules } from "./choices.ts";
import { Body, Crate, Debris, Fighter, Intent, Match, MOST_PLAYERS, Score, Thing } from "./components.ts";
import { loadContent } from "./content/content.ts";
import { Bounce, Crumble, Cue, Hit, Knock, Knockout } from "./effects.ts";
import { fight } from "./fight.ts";
import { input } from "./input.ts";
import { legends } from "./legends.ts";
import { enter, openMatch } from "./match/entry.ts";
import { pauseOrStep } from "./match/pause.ts";
import { referee, resultOf } from "./match/referee.ts";
import { binding } from "./scripting/binding.ts";
import { LetFall } from "./stage/debris.ts";
import { hostSide } from "./stage/host-side.ts";

export { type Actor, actorOf, actorsOf } from "./actor.ts";
export { type Level, Picks, RANDOM, Rules, type RulesState, TEAMS } from "./choices.ts";
export {
  Body,
  type BodyState,
  Crate,
  Debris,
  Fighter,
  type FighterState,
  FULL_SHIELD,
  Match,
  type MatchState,
  MOST_CRATES,
  Score,
  type ScoreState,
  Thing,
  type ThingState,
} from "./components.ts";
export type { Content } from "./content/content.ts";
export type { FighterKind, State } from "./content/fighter-kind.ts";
export type { Kit, ThingKind } from "./content/kit.ts";
export { covers, type Hitbox, type Move } from "./content/move.ts";
export { type BlastLines, isInside, type Platform, type Stage } from "./content/stage.ts";
export type { StateName } from "./content/states.ts";
export { Bounce, Crumble, Cue, ELEMENTS, type Element, Hit, Knock, Knockout } from "./effects.ts";
export { FULL_CHARGE } from "./fighting/attacks.ts";
export { clipProgress, frameOf, Placed, placeCapsule, shownTicks } from "./fighting/capsules.ts";
export { shieldRadius } from "./fighting/defence.ts";
export { fadeLaunch } from "./fighting/knockback.ts";
export type { Input } from "./input.ts";
export { placesOf, pointsOf } from "./match/referee.ts";
export { type Arena, arenaOf } from "./stage/arena.ts";
export { DEBRIS_TICKS } from "./stage/debris.ts";
export { shownOffsetAt } from "./stage/platforms.ts";
export { CRATE, props } from "./stage/props.ts";
export { clockOf, countdownOf, type Phase, phaseOf, ticksLeftOf } from "./timing.ts";
export { type BrawlView, kindOf, stageOf, thingKindOf, tickOf } from "./world.ts";

export default defineGame({
  name: "brawl",
  title: "Brawl",
  description: "Wear your rivals down, then knock them off the stage. The last one standing wins.",
  players: { min: 2, max: MOST_PLAYERS },
  input,
  options: Rules,
  picks: Picks,
  components: [Match, Body, Fighter, Intent, Score, Thing, Crate, Debris, Prop, Cuts, ...scriptComponents],
  effects: [Hit, Knockout, Bounce, Crumble, Knock, Cue],
  records: [LetFall, ...propRecords, ...scriptRecords],
  sync: snapshots({ predict: "world" }),
  load: (assets) => loadContent(assets, binding),
  legends,
  catalogue: ({ fighters, stages }) => ({ fighters: [...fighters.keys()], stages: [...stages.keys()] }),
  loadHost: loadRigidBodies,
  host: hostSide,
  setup: openMatch,
  onJoin: enter,
  systems: [pauseOrStep, fight, referee],
  result: resultOf,
  bot: createBot,
});
