import { type Entity, math, suggest } from "trifulca";
import type { ScriptArguments, ScriptBinding } from "trifulca/script";
import type { Actor } from "../actor.ts";
import { boutOf } from "../bout.ts";
import { MOST_POWER, Thing } from "../components.ts";
import { Cue, ELEMENTS, LARGEST_CUE } from "../effects.ts";
import { isOpenTo } from "../fighting/hits.ts";
import { drift, fall } from "../fighting/steering.ts";
import { BUTTONS, tiltOf } from "../input.ts";
import { carve } from "../stage/carving.ts";
import { hurl } from "../stage/crates.ts";
import type { BrawlWorld } from "../world.ts";
import { combatantAt, crateAt, fighterAt } from "./subjects.ts";
import { kitOf, withinWorld } from "./things.ts";

/** States that only the rules can lead to, since they need a ledge, another fighter or a KO. */
const GUARDED = ["out", "respawn", "held", "holding", "ledgeHang"];
/** A script could otherwise fill the world with effects and the tick with blows. */
const MOST_CUES_A_TICK = 16;
const MOST_CONTACTS = 64;

function among<Name extends string>(what: string, name: string, names: readonly Name[]): Name {
  const found = names.find((candidate) => candidate === name);
  if (found) return found;
  throw new Error(`there is no ${what} "${name}"; ${suggest(name, names)}`);
}

export function startState(actor: Actor, name: string): void {
  const { statesByName } = actor.kind;
  const state = statesByName.get(name);
  if (!state)
    throw new Error(`there is no state or move "${name}"; ${suggest(name, [...statesByName.keys()])}`);
  if (GUARDED.includes(name)) throw new Error(`only the rules can start "${name}"`);
  if (actor.is("out")) return;
  // A state that usually gets its length from what led to it takes that of its clip.
  const isOpenEnded = state.free || state.ticks > 0 || name === "helpless" || name === "shield";
  actor.enter(state, isOpenEnded ? state.ticks : state.poses.last);
}

function hit(world: BrawlWorld, entity: Entity, args: ScriptArguments): boolean {
  const bout = boutOf(world);
  const { hits, folder } = kitOf(bout, entity);
  const [other, name] = [args.entity(0), args.text(1)];
  const blow = hits.get(name);
  if (!blow) throw new Error(`${folder} has no hit "${name}"; ${suggest(name, [...hits.keys()])}`);
  const damage = Math.round(blow.damage * math.clamp(args.number(2, 1), 0, MOST_POWER));
  const striker = combatantAt(world, entity, "hit");
  const from = world.find(entity, Thing) ?? fighterAt(world, entity, "hit").body;
  const attacker = bout.masterOf(entity);
  const sideOf = (x: number): number =>
    (blow.outward && Math.sign(x - from.x)) || (striker.facingLeft ? -1 : 1);
  if (bout.phase !== "fight") return false;

  const victim = bout.actorAt(other);
  if (!victim) {
    const crate = crateAt(world, other);
    return crate !== undefined && hurl(bout, crate, blow, damage, sideOf(crate.pose.x), attacker);
  }
  const bit = 1 << victim.player.seat;
  if (striker.struckSeats & bit || !isOpenTo(victim, attacker) || bout.contacts.length >= MOST_CONTACTS)
    return false;
  striker.struckSeats |= bit;
  const { body, kind } = victim;
  const x = math.clamp(from.x, body.x - kind.body.radius, body.x + kind.body.radius);
  const y = math.clamp(from.y, body.y + 0.3, body.y + kind.body.height);
  bout.contacts.push({
    victim,
    blow,
    damage,
    side: sideOf(body.x),
    x,
    y,
    source: entity,
    attacker,
    shielded: victim.isShielding,
  });
  return true;
}

/** What Brawl lets a script do with an entity. docs/brawl-content.md describes each. */
export const methods: ScriptBinding<BrawlWorld>["methods"] = {
  hit,
  held: (world, entity, args) =>
    fighterAt(world, entity, "held").player.input[among("button", args.text(0), BUTTONS)],
  pressed: (world, entity, args) =>
    fighterAt(world, entity, "pressed").player.pressed(among("button", args.text(0), BUTTONS)),
  is_foe(world, entity, args) {
    const bout = boutOf(world);
    const other = args.has(0) ? bout.actorAt(args.entity(0)) : undefined;
    return other !== undefined && isOpenTo(other, bout.masterOf(entity));
  },
  start: (world, entity, args) => void startState(fighterAt(world, entity, "start"), args.text(0)),
  wait(world, entity) {
    fighterAt(world, entity, "wait").fighter.waiting = true;
    return undefined;
  },
  drift(world, entity, args) {
    const actor = fighterAt(world, entity, "drift");
    return void drift(actor, tiltOf(actor.player.input.move) * math.clamp(args.number(0, 1), 0, 4));
  },
  fall: (world, entity, args) =>
    void fall(fighterAt(world, entity, "fall"), math.clamp(args.number(0, 1), 0, 4)),
  rearm(world, entity) {
    combatantAt(world, entity, "rearm").struckSeats = 0;
    return undefined;
  },
  carve: (world, entity, args) =>
    carve(boutOf(world), args.number(0), args.number(1), args.number(2), entity),
  cue(world, entity, args) {
    const element = among("element", args.text(0), ELEMENTS);
    const at = { x: withinWorld(args.number(1)), y: withinWorld(args.number(2)) };
    if (boutOf(world).cues++ < MOST_CUES_A_TICK)
      world.emit(Cue({ ...at, element, size: math.clamp(args.number(3, 1), 0, LARGEST_CUE) }), entity);
    return undefined;
  },
};
