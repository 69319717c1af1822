import type { Bot, Random } from "trifulca";
import { type Actor, actorsOf } from "../actor.ts";
import { BUFFER_TICKS } from "../buffer.ts";
import { Match } from "../components.ts";
import type { Content } from "../content/content.ts";
import { isFree } from "../control.ts";
import type { Input } from "../input.ts";
import { isInvulnerable, phaseOf } from "../timing.ts";
import { type BrawlPlayer, type BrawlView, stageOf } from "../world.ts";
import { forecast, inland, isOverStage } from "./forecast.ts";
import type { Gesture } from "./gesture.ts";
import { Hands } from "./hands.ts";
import { headHome } from "./homing.ts";
import { chooseAttack, type Duel } from "./offence.ts";
import { type Mood, pursue } from "./pursuit.ts";

const MOODS: readonly Mood[] = ["rush", "rush", "leapIn", "leapIn", "backOff"];
/** The share of its openings that the bot takes. The rest are a person's chance. */
const ALERTNESS = 0.7;
const AT_REST: Gesture = { x: 0 };

function nearestFoe(self: Actor, actors: readonly Actor[]): Actor | undefined {
  const distance = ({ body }: Actor): number =>
    Math.abs(body.x - self.body.x) + Math.abs(body.y - self.body.y);
  return actors
    .filter((actor) => actor !== self && actor.fighter.action !== "out")
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** The computer opponent. It sees what a player sees, never their input, and thinks about 11 times a second. */
export function createBot(random: Random): Bot<Input, Content> {
  const hands = new Hands(random);
  let thinkTick = 0;
  let mood: Mood = "rush";
  let moodUntilTick = 0;

  function think(world: BrawlView, player: BrawlPlayer): Gesture {
    const { tick } = world;
    const { lagTicks } = hands;
    const actors = actorsOf(world);
    const self = actors.find((actor) => actor.player.seat === player.seat);
    const isOn = phaseOf(world.get(world.root, Match), tick) === "fight";
    if (!self || !isOn || self.fighter.action === "out") return AT_REST;

    const stage = stageOf(world);
    const { action, untilTick } = self.fighter;
    const canAct = hands.isReady(tick) && (isFree(action) || untilTick <= tick + lagTicks + BUFFER_TICKS);
    const soon = forecast(self, stage, lagTicks + 3);
    const inward: Gesture = { x: Math.sign(inland(stage, soon.x, 3) - soon.x) };
    if (!isOverStage(stage, soon)) {
      if (self.body.grounded && soon.y <= stage.mainFloor.y) return inward;
      const gesture = headHome(self, stage, soon);
      return canAct ? gesture : { x: gesture.x };
    }
    const foe = nearestFoe(self, actors);
    if (!foe || action === "tumble" || action === "recovery") return inward;

    if (tick >= moodUntilTick) {
      mood = random.pick(MOODS);
      moodUntilTick = tick + random.int(25, 70);
    }
    const duel: Duel = { self, foe, stage, tick, lagTicks };
    const attack = canAct && random.chance(ALERTNESS) ? chooseAttack(duel, random) : undefined;
    const gesture = attack ?? pursue(duel, isInvulnerable(foe.fighter, tick + 30) ? "backOff" : mood, random);
    return canAct ? gesture : { x: gesture.x };
  }

  return (world, player) => {
    if (world.tick >= thinkTick) {
      thinkTick = world.tick + random.int(4, 7);
      hands.make(think(world, player), world.tick);
    }
    return hands.hold(player, world.tick);
  };
}
