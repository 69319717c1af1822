/** Cuts the model's own clips to what a state or move needs, and keeps them on the spot. */
import { MathUtils, type Object3D, type Vector3 } from "three";
import { TICKS_PER_SECOND } from "trifulca";
import { centreOf, type Figure } from "./figure.ts";
import { boxOf, lowestOf } from "./flesh.ts";
import { type OwnClip, placeOf } from "./puppet.ts";

/** However a clip travels, the body stays within this many metres of where the rules have it. */
const LEASH_METRES = 0.3;
const SAMPLES_PER_SECOND = 30;
const LONGEST_SECONDS = 8;
/** A clip no longer than this is a single pose. */
export const POSE_SECONDS = 0.1;
/** A blow must get this many metres further than where its limb started. */
const LEAST_STRIKE_METRES = 0.15;
/** The most ticks for two steps, so that the feet keep up with a fighter's speed. */
const STRIDE_TICKS: Readonly<Record<string, number>> = { walk: 42, run: 30 };
const IN_AIR = /^(jump|doubleJump|fall|helpless|tumble|airDodge|\w+Air)$/;

/** A stretch of a clip, and the time in it at each tick. */
export interface Cut {
  readonly clip: OwnClip;
  readonly ticks: number;
  secondsAt(tick: number): number;
  /** For a blow: the bone that deals it. */
  readonly striker?: Object3D;
}

interface Sample {
  readonly seconds: number;
  readonly centre: Vector3;
  /** Of the hands, feet, weapons and snout, as if the centre stayed over the origin. */
  readonly tips: Vector3[];
}

function tipsOf({ arms, legs, snout, build }: Figure): Object3D[] {
  return [...[...arms, ...legs].map(({ blade, end }) => blade ?? end), ...(build === "biped" ? [] : [snout])];
}

function samplesOf(figure: Figure, clip: OwnClip): Sample[] {
  const seconds = Math.min(clip.seconds, LONGEST_SECONDS);
  const steps = Math.max(1, Math.round(seconds * SAMPLES_PER_SECOND));
  return Array.from({ length: steps + 1 }, (_, step) => {
    figure.show(clip, (seconds * step) / steps);
    const centre = centreOf(figure, figure.build);
    const tips = tipsOf(figure).map((bone) => placeOf(bone).sub(centre.clone().setY(0)));
    return { seconds: (seconds * step) / steps, centre, tips };
  });
}

const unlikeness = (a: Sample, b: Sample): number =>
  a.tips.reduce((sum, tip, at) => sum + tip.distanceTo(b.tips[at] ?? tip), 0);

function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  return items.reduce<Item | undefined>(
    (most, item) => (most === undefined || score(item) > score(most) ? item : most),
    undefined,
  );
}

const stretch = (clip: OwnClip, from: number, to: number, ticks: number): Cut => ({
  clip,
  ticks,
  secondsAt: (tick) => MathUtils.lerp(from, to, tick / ticks),
});

/** One stride of a gait. Recorded motion has many, of which the one that closes best is taken. */
function strideOf(clip: OwnClip, samples: readonly Sample[]): [from: number, to: number] {
  const spans = samples.flatMap((from, at) =>
    samples.slice(at + 0.5 * SAMPLES_PER_SECOND, at + 1.5 * SAMPLES_PER_SECOND).flatMap((to, steps) => {
      const middle = samples[at + Math.round((steps + 0.5 * SAMPLES_PER_SECOND) / 2)] ?? from;
      const [gap, swing] = [unlikeness(from, to), unlikeness(from, middle)];
      return gap < 0.25 * swing ? [{ from, to, score: swing - 8 * gap }] : [];
    }),
  );
  const span = clip.seconds > 1.6 ? best(spans, ({ score }) => score) : undefined;
  return span ? [span.from.seconds, span.to.seconds] : [0, Math.min(clip.seconds, LONGEST_SECONDS)];
}

/** Whether the feet pass each other, which tells a gait in a clip with no telling name. */
export function isGait(figure: Figure, clip: OwnClip): boolean {
  const { arms, legs } = figure;
  const leads = samplesOf(figure, clip).map(
    ({ tips }) => (tips[arms.length]?.z ?? 0) - (tips[arms.length + 1]?.z ?? 0),
  );
  return legs.length > 0 && Math.max(...leads) > 0.15 && Math.min(...leads) < -0.15;
}

/** False if the cut ends with the head off or the body shrunk away, as a death may, or is made at another scale. */
export function staysWhole(figure: Figure, { clip, ticks, secondsAt }: Cut): boolean {
  const { puppet, eyes, build } = figure;
  const measure = (): { neck: number; size: number } => ({
    neck: placeOf(eyes).distanceTo(centreOf(figure, build)),
    size: Math.cbrt(Math.abs(eyes.matrixWorld.determinant())),
  });
  puppet.rest();
  const atRest = measure();
  figure.show(clip, secondsAt(ticks));
  const { neck, size } = measure();
  return neck < 1.4 * atRest.neck + 0.2 && size > atRest.size / 2 && size < 2 * atRest.size;
}

/** For a common state, whose stand-in lasts `ticks`. Undefined if the clip does not do what the state needs. */
export function cutState(
  figure: Figure,
  clip: OwnClip,
  state: string,
  ticks: number,
  loops: boolean,
): Cut | undefined {
  const samples = samplesOf(figure, clip);
  const end = samples.at(-1)?.seconds ?? 0;
  const natural = (seconds: number): number => Math.max(2, Math.round(seconds * TICKS_PER_SECOND));
  const isLyingAt = (seconds: number): boolean => {
    figure.show(clip, seconds);
    return boxOf(figure.body).max.y < 0.8 * figure.capsule.height;
  };
  const stride = STRIDE_TICKS[state];
  if (stride) {
    const [from, to] = strideOf(clip, samples);
    return end > 0
      ? stretch(clip, from, to, Math.min(natural(to - from), stride * Math.ceil((to - from) / 2.1)))
      : undefined;
  }
  // A single pose would look dead.
  if (loops) return end > POSE_SECONDS ? stretch(clip, 0, end, natural(end)) : undefined;
  if (state === "jump") {
    const apex = best(samples, ({ centre }) => centre.y);
    const squat = best(
      samples.filter(({ seconds }) => seconds <= (apex?.seconds ?? 0)),
      ({ centre }) => -centre.y,
    );
    return apex && squat && apex.centre.y - squat.centre.y > 0.1
      ? stretch(clip, squat.seconds, apex.seconds, ticks)
      : undefined;
  }
  if (state === "crouch") {
    const lowest = best(samples, ({ centre }) => -centre.y)?.seconds ?? 0;
    return stretch(clip, Math.max(0, lowest - 0.2), lowest, ticks);
  }
  // Hitlag freezes on the first frame, which must be the recoil already.
  if (state === "hurt") return stretch(clip, end * 0.2, end, ticks);
  if (state === "knockdown") return isLyingAt(end) ? stretch(clip, end * 0.4, end, ticks) : undefined;
  return state === "getUp" && !isLyingAt(0) ? undefined : stretch(clip, 0, end, ticks);
}

export interface Timing {
  readonly ticks: number;
  /** The first and the last tick of the blow. */
  readonly fromTick: number;
  readonly toTick: number;
  readonly aim: Vector3;
}

/** Warps a clip so that its furthest reach along `aim` falls within the blow. Undefined if nothing in it strikes that way. */
export function cutBlow(
  figure: Figure,
  clip: OwnClip,
  { ticks, fromTick, toTick, aim }: Timing,
): Cut | undefined {
  const samples = samplesOf(figure, clip);
  const end = samples.at(-1)?.seconds ?? 0;
  // A sword that is flung out for balance reaches further than the foot.
  const feet = /kick/i.test(clip.name) ? figure.legs.map(({ end }) => end) : [];
  const reaches = tipsOf(figure).flatMap((striker, at) => {
    if (feet.length > 0 && !feet.includes(striker)) return [];
    const along = ({ tips }: Sample): number => tips[at]?.dot(aim) ?? 0;
    return samples.map((sample, step) => {
      const before = samples.slice(Math.max(0, step - 0.3 * SAMPLES_PER_SECOND), step + 1).map(along);
      return {
        striker,
        seconds: sample.seconds,
        reach: along(sample),
        swing: along(sample) - Math.min(...before),
      };
    });
  });
  const blow = best(
    reaches.filter(({ swing }) => swing >= LEAST_STRIKE_METRES),
    ({ reach, swing }) => reach + 0.3 * swing,
  );
  if (!blow) return undefined;
  const peak = Math.min(toTick, fromTick + 1);
  const knots = [
    [0, blow.seconds - 0.15 - (2 * peak) / TICKS_PER_SECOND],
    [peak, blow.seconds],
    [toTick + 1, blow.seconds + 0.05],
    [ticks + 1, Math.min(end, blow.seconds + 0.8)],
  ] as const;
  const secondsAt = (tick: number): number => {
    const next = Math.max(
      1,
      knots.findIndex(([at]) => at >= tick),
    );
    const [[fromAt, from] = knots[0], [toAt, to] = knots[3]] = knots.slice(next - 1);
    return MathUtils.clamp(MathUtils.mapLinear(tick, fromAt, toAt, Math.max(0, from), to), 0, end);
  };
  return { clip, ticks, secondsAt, striker: blow.striker };
}

/** Returns what poses the figure at a tick of a cut, with the clip's own travel taken out. */
export function onTheSpot(
  figure: Figure,
  { clip, ticks, secondsAt }: Cut,
  state: string,
  loops: boolean,
): (tick: number) => void {
  const { puppet, build, body } = figure;
  const centreAt = (tick: number): Vector3 => {
    figure.show(clip, secondsAt(tick));
    return centreOf(figure, build);
  };
  puppet.rest();
  const home = centreOf(figure, build);
  const [start, finish] = [centreAt(0), centreAt(ticks)];
  let lowest = Infinity;
  for (let tick = 0; tick <= ticks; tick += 2) {
    figure.show(clip, secondsAt(tick));
    lowest = Math.min(lowest, lowestOf(body));
  }
  const travels =
    loops || start.distanceTo(finish) > LEASH_METRES || start.clone().setY(0).length() > 2 * LEASH_METRES;
  return (tick) => {
    const centre = centreAt(tick);
    const stray = centre
      .clone()
      .sub(travels ? start.clone().lerp(finish, tick / ticks) : home)
      .setY(0)
      .clampLength(0, LEASH_METRES);
    const rise = IN_AIR.test(state) ? home.y - centre.y : state === "knockdown" ? -lowestOf(body) : -lowest;
    puppet.mover.position.copy(stray.add(home).sub(centre)).setY(rise);
    puppet.update();
  };
}
