import type { Bot, Random } from "trifulca";
import { type Actor, actorsOf } from "../actor.ts";
import { Picks } from "../choices.ts";
import { Match } from "../components.ts";
import type { Content } from "../content/content.ts";
import { BUFFER_TICKS } from "../fighting/buffer.ts";
import type { Input } from "../input.ts";
import { arenaOf } from "../stage/arena.ts";
import { phaseOf } from "../timing.ts";
import type { BrawlPlayer, BrawlView } from "../world.ts";
import { AT_REST, type Gesture, LEAP_TICKS } from "./gesture.ts";
import { Hands } from "./hands.ts";
import { DEEPEST_SHELF, headHome } from "./homing.ts";
import { chooseAttack } from "./offence.ts";
import { distanceBetween, forecast, inward, isOverStage, type Outlook } from "./outlook.ts";
import { copeWith } from "./predicaments.ts";
import { type Mood, pursue } from "./pursuit.ts";
import { SKILLS } from "./skill.ts";
import { avoidDanger } from "./wariness.ts";

const MOODS: readonly Mood[] = ["rush", "rush", "rush", "leapIn", "leapIn", "wait", "backOff"];

/** Whether a press made now would be acted on. */
function willBeFree({ self, lagTicks }: Outlook): boolean {
  const { state, fighter, tick } = self;
  if (state.free || self.is("shield") || (self.is("tumble") && !self.isStunned)) return true;
  return (
    fighter.untilTick !== 0 &&
    fighter.untilTick <= tick + lagTicks + BUFFER_TICKS / 2 &&
    !state.move?.helpless
  );
}

/** Goes on with a chain of blows, such as a jab's, whose last one landed. */
function followUp({ self: { state, fighter } }: Outlook): Gesture | undefined {
  const { move } = state;
  if (!move || fighter.struckSeats === 0) return undefined;
  if (move.next) return { x: 0, press: "attack" };
  return move.group === "special" && move.hint?.as === "attack" && !move.helpless
    ? { x: 0, press: "special" }
    : undefined;
}

function decide(outlook: Outlook, mood: Mood, isIdle: boolean): Gesture {
  const { self, foes, arena, lagTicks, skill, random } = outlook;
  const coping = copeWith(outlook);
  if (coping) return coping;
  const isFree = willBeFree(outlook);
  const unpressed = (gesture: Gesture): Gesture =>
    isFree ? gesture : { x: gesture.x, y: self.is("upSpecial") ? gesture.y : 0 };
  if (!isOverStage(arena, forecast(arena, self, lagTicks + 4))) {
    if (!self.body.grounded) return unpressed(headHome(outlook));
    // An imported stage may have shelves below its floor, from which walking in leads nowhere.
    const depth = arena.stage.core.y - self.body.y;
    const x = inward(arena, self.body.x) * (depth > DEEPEST_SHELF ? -1 : 1);
    return depth > 0.5 && isFree ? { x, press: "jump", holdTicks: LEAP_TICKS } : { x };
  }
  if (isIdle) return AT_REST;
  const [foe] = foes.toSorted(
    (a, b) => distanceBetween(a.body, self.body) - distanceBetween(b.body, self.body),
  );
  if (!foe || self.is("helpless") || self.is("upSpecial")) return { x: inward(arena, self.body.x) * 0.6 };
  if (!isFree)
    return followUp(outlook) ?? (self.body.grounded ? AT_REST : unpressed(pursue(outlook, foe, mood)));

  const isUntouchable = foe.is("respawn") || foe.fighter.invulnerableUntilTick > self.tick + 30;
  return (
    avoidDanger(outlook) ??
    (random.chance(skill.attacks) ? chooseAttack(outlook, foe) : undefined) ??
    pursue(outlook, foe, isUntouchable ? "backOff" : mood)
  );
}

/** The computer opponent, at the level that its seat has picked. It sees what a player sees, never their input. */
export function createBot(random: Random): Bot<Input, Content> {
  const hands = new Hands(random);
  let thinkTick = 0;
  let mood: Mood = "rush";
  let moodUntilTick = 0;

  function think(world: BrawlView, player: BrawlPlayer): Gesture {
    const { level } = world.get(player.entity, Picks);
    const skill = SKILLS[level === "still" ? "normal" : level];
    const actors = actorsOf(world);
    const self = actors.find((actor) => actor.player.seat === player.seat);
    thinkTick = world.tick + random.int(...skill.thinkTicks);
    if (!self || self.is("out") || phaseOf(world.get(world.root, Match), self.tick) !== "fight")
      return AT_REST;

    if (world.tick >= moodUntilTick) {
      mood = random.pick(MOODS);
      moodUntilTick = world.tick + random.int(25, 70);
    }
    const isFoe = (other: Actor): boolean => other.score.side !== self.score.side && !other.is("out");
    const outlook = {
      world,
      arena: arenaOf(world),
      self,
      foes: actors.filter(isFoe),
      lagTicks: hands.lagTicks,
      skill,
      random,
    };
    // Even the easiest pays attention when its life is at stake.
    if (!isOverStage(outlook.arena, self.body))
      thinkTick = Math.min(thinkTick, world.tick + SKILLS.normal.thinkTicks[0]);
    return decide(outlook, mood, level === "still");
  }

  return (world, player) => {
    if (world.tick >= thinkTick) hands.make(think(world, player), world.tick);
    return hands.hold(player, world.tick);
  };
}
