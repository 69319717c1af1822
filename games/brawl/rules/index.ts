import { defineGame, snapshots } from "trifulca";
import { createBot } from "./bot/bot.ts";
import { Body, Fighter, Intent, Match, MOST_PLAYERS, Score } from "./components.ts";
import { loadContent } from "./content/content.ts";
import { Bounce, Hit, Knockout } from "./effects.ts";
import { fight } from "./fight.ts";
import { input } from "./input.ts";
import { enter, openMatch, referee, resultOf } from "./match.ts";

export { ACTIONS, type Action, isMove, isStun, type MoveName } from "./actions.ts";
export {
  Body,
  type BodyState,
  Fighter,
  type FighterState,
  LIVES,
  Match,
  type MatchState,
  Score,
  type ScoreState,
} from "./components.ts";
export type { Content } from "./content/content.ts";
export type { FighterKind, Hitbox, Move } from "./content/fighter-kind.ts";
export type { BlastLines, Stage } from "./content/stage.ts";
export { Bounce, Hit, Knockout } from "./effects.ts";
export type { Input } from "./input.ts";
export { placesOf } from "./match.ts";
export { clipTicks, countdownOf, isFrozen, isInvulnerable, type Phase, phaseOf } from "./timing.ts";
export { type BrawlView, kindOf, stageOf } from "./world.ts";

export default defineGame({
  name: "brawl",
  title: "Brawl",
  description: "Wear your rivals down, then knock them off the stage. The last one standing wins.",
  players: { min: 2, max: MOST_PLAYERS },
  input,
  components: [Match, Body, Fighter, Intent, Score],
  effects: [Hit, Knockout, Bounce],
  sync: snapshots({ predict: "world" }),
  load: loadContent,
  setup: openMatch,
  onJoin: enter,
  systems: [fight, referee],
  result: resultOf,
  bot: createBot,
});
