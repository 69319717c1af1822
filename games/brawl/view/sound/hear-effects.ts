import type { Values } from "trifulca";
import type { Scene } from "trifulca/client";
import { Bounce, Crumble, Cue, Hit, Knock, Knockout } from "../../rules/index.ts";
import type { Ear } from "./ear.ts";
import { BLOCKS, BLOWS, BOUNCE, BURSTS, CRUMBLE, FATAL, KNOCK, KNOCKOUT } from "./impacts.ts";

/** From this knockback a fighter flies about 18 m, which from most places is a KO. */
const FATAL_KNOCKBACK = 150;

function hearHit({ x, y, outcome, element, damage, knockback }: Values<typeof Hit.fields>, ear: Ear): void {
  const force = Math.min(1, (knockback + 4 * damage) / 200);
  if (outcome === "landed") {
    const isFatal = knockback >= FATAL_KNOCKBACK;
    const body = isFatal || force > 0.7 ? BLOWS.heavy : force > 0.35 ? BLOWS.medium : BLOWS.light;
    const duck = isFatal ? 0.75 : body === BLOWS.heavy ? 0.4 : 0;
    ear.at(x, y, body, { volume: 0.85 + 0.3 * force, pitch: 1.1 - 0.2 * force, duck });
    if (isFatal) ear.at(x, y, FATAL);
  } else {
    const isBig = outcome === "shieldBreak" || outcome === "parried";
    ear.at(x, y, BLOCKS[outcome], isBig ? { duck: 0.6 } : { volume: 0.8 + force, pitch: 1.1 - force / 2 });
  }
  const volume = outcome === "landed" ? 0.55 + 0.5 * force : 0.3;
  if (element !== "plain") ear.at(x, y, BURSTS[element], { volume, pitch: 1.2 - 0.35 * force });
}

/** Sounds the effects that are new in this frame. */
export function hearEffects(scene: Pick<Scene, "effects">, ear: Ear): void {
  for (const hit of scene.effects(Hit)) hearHit(hit, ear);
  for (const { x, y } of scene.effects(Knockout)) ear.at(x, y, KNOCKOUT, { duck: 0.85 });
  for (const { x, y, speed } of scene.effects(Bounce))
    ear.at(x, y, BOUNCE, { volume: Math.min(1.1, 0.35 + speed / 35) });
  for (const { x, y, radius } of scene.effects(Crumble))
    ear.at(x, y, CRUMBLE, { volume: Math.min(1, 0.4 + radius / 3), pitch: 1.25 / (1 + radius / 4) });
  for (const { x, y, speed } of scene.effects(Knock))
    ear.at(x, y, KNOCK, { volume: Math.min(1.2, 0.25 + speed / 14) });
  for (const { x, y, element, size } of scene.effects(Cue))
    ear.at(x, y, BURSTS[element], { volume: Math.min(1.2, 0.15 + size / 3), pitch: 1.45 / (1 + size / 4) });
}
