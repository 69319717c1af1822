/** What has no fists and feet to fight with throws its whole body at the foe, head first. */
import { MathUtils } from "three";
import { AIRBORNE, GUARD } from "../../art/ember/stances.ts";
import { type Clip, type Key, once, restyle } from "../../art/rig/clip.ts";
import { hand, type Pose } from "../../art/rig/pose.ts";
import type { Figure } from "./figure.ts";
import { strikeTick, TEMPLATE, targetOf } from "./template.ts";

const LUNGE_METRES = 0.3;
/** These are whirls of the whole body already. */
const WHIRLS = ["upSpecial", "stomp"];
/** In these Ember is on her back. A beast rolls on to its side. */
const FLOORED = ["knockdown", "getUp", "tech"];

function lunge(name: string, { ticks }: Clip, isLevel: boolean): Clip {
  const start = /Air$|^dive$/.test(name) ? AIRBORNE : GUARD;
  const keys: Key[] = [];
  let last = 0;
  for (const hitbox of TEMPLATE.moves[name]?.hitboxes ?? []) {
    if (keys.length > 0 && hitbox.fromTick < last + 3) continue;
    const { aim } = targetOf(name, hitbox);
    const isBack = aim.z < -0.4;
    const rise = MathUtils.radToDeg(Math.atan2(aim.y, Math.abs(aim.z)));
    const pitch = Math.max(start === GUARD ? -10 : -90, rise) * -0.8 + (isLevel ? 0 : 25);
    const yaw = isBack ? 180 : 0;
    const paw = hand(-25, 1.2);
    const struck: Partial<Pose> = {
      spin: [isBack ? -pitch : pitch, yaw, 0],
      offset: [aim.z * LUNGE_METRES, Math.max(0, aim.y) * LUNGE_METRES],
      settle: start === GUARD ? 1 : 0,
      ...{ stretch: 1.08, shift: [0.2, 0], head: [-25, 0, 0], handLeft: paw, handRight: paw },
    };
    const strike = Math.max(last + 1, strikeTick(hitbox) - 1);
    const coiled: Partial<Pose> = {
      ...start,
      spin: [0, yaw / 2, 0],
      offset: [-0.12 * aim.z, 0],
      shift: [-0.2, -0.45],
      stretch: 0.85,
    };
    if (strike > last + 2) keys.push([Math.round(MathUtils.lerp(last, strike, 0.6)), coiled]);
    last = Math.min(ticks - 1, Math.max(strike + 1, hitbox.toTick));
    keys.push([strike, struck, "in"], [last, { head: [15, 0, 0] }]);
  }
  return once(start, ...keys, [ticks, start]);
}

/** Whether a move of such a figure is a lunge. */
export const isLunge = ({ build }: Figure, name: string): boolean =>
  build !== "biped" && !WHIRLS.includes(name) && (TEMPLATE.moves[name]?.hitboxes.length ?? 0) > 0;

/** One of the template's clips, as suits the figure's build. */
export function suited(figure: Figure, name: string, clip: Clip): Clip {
  const isLevel = figure.build === "beast";
  if (isLunge(figure, name)) return lunge(name, clip, isLevel);
  if (!isLevel) return clip;
  if (FLOORED.includes(name)) return restyle(clip, ({ spin: [pitch, yaw] }) => ({ spin: [0, yaw, pitch] }));
  const rearing = (tick: number): number => (name === "ledgeClimb" ? 1 - tick / clip.ticks : 1);
  if (/^(ledgeHang|ledgeClimb|upSpecial)$/.test(name))
    return restyle(clip, ({ spin: [, yaw] }, tick) => ({ spin: [-70 * rearing(tick), 0, yaw] }));
  return clip;
}
