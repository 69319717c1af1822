/** Trails that follow a move's hitboxes, so that any fighter's attacks show their true reach and timing. */
import { Color, MathUtils } from "three";
import { type Actor, type Hitbox, Placed, placeCapsule, shownTicks } from "../../rules/index.ts";
import { ELEMENT_LOOKS } from "./elements.ts";
import type { Particles, Style } from "./particles.ts";
import type { Strips } from "./strips.ts";

/** A trail reaches this far into the past, and starts this long before its hitbox, to show the way it came. */
const TRAIL_TICKS = 7;
const LEAD_TICKS = 2;
const STEPS = 18;
/** A hitbox that has moved less than this many metres is marked by an arc at its far edge. */
const SHORTEST_TRAIL = 0.5;
const EDGE = new Color(1.4, 1.4, 1.4);
const ARC: Style = { shape: "crescent", seconds: 1, from: 1, to: 1, slim: [1.1, 1.1], shine: 0.5 };
const ENDS = ["x1", "y1", "x2", "y2"] as const;

const knots = [new Placed(), new Placed(), new Placed(), new Placed()] as const;
const path = Array.from({ length: STEPS + 1 }, () => new Placed());

/** A hitbox between two ticks, on a spline through the baked ones: a fast swing has only a few. */
function placeBetween(actor: Actor, hitbox: Hitbox, ticks: number, out: Placed): Placed {
  const { last, stride } = actor.state.poses;
  const whole = Math.floor(ticks);
  const t = ticks - whole;
  let frame = whole - 1;
  for (const knot of knots) placeCapsule(actor, MathUtils.clamp(frame++, 0, last) * stride, hitbox, knot);
  for (const end of ENDS) {
    const [a, b, c, d] = [knots[0][end], knots[1][end], knots[2][end], knots[3][end]];
    out[end] = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  }
  out.radius = hitbox.radius;
  return out;
}

/** Returns how far the far end went. */
function trace(actor: Actor, hitbox: Hitbox, from: number, to: number): number {
  let length = 0;
  let before: Placed | undefined;
  let step = 0;
  for (const placed of path) {
    placeBetween(actor, hitbox, MathUtils.lerp(from, to, step++ / STEPS), placed);
    if (before) length += Math.hypot(placed.x2 - before.x2, placed.y2 - before.y2);
    before = placed;
  }
  return length;
}

/** A crescent along `path`: white at the outer rim, clear toward the body, and drawn to a point behind. */
function ribbon(strips: Strips, { body, kind }: Actor, deep: Color, bright: Color, opacity: number): void {
  const middleY = body.y + kind.body.height * 0.55;
  let step = 0;
  for (const { x1, y1, x2, y2, radius } of path) {
    const share = step / STEPS;
    const reach = Math.hypot(x2 - body.x, y2 - middleY) || 1;
    const [outX, outY] = [(x2 - body.x) / reach, (y2 - middleY) / reach];
    // The head is rounded off, and the tail thins toward the rim.
    const girth = share ** 0.7 * Math.min(1, 0.45 + (1 - share) * 6);
    const depth = Math.min(reach + radius * 0.5, 2 * radius + Math.hypot(x2 - x1, y2 - y1) * 0.9) * girth;
    const [rimX, rimY] = [x2 + outX * radius * 0.9, y2 + outY * radius * 0.9];
    const alpha = opacity * Math.min(1, share * 3, 0.15 + (1 - share) * 14);
    strips.point(rimX + outX * 0.02, rimY + outY * 0.02, EDGE, 0);
    strips.point(rimX, rimY, EDGE, alpha);
    strips.point(rimX - outX * depth * 0.12, rimY - outY * depth * 0.12, bright, alpha);
    strips.point(rimX - outX * depth * 0.4, rimY - outY * depth * 0.4, deep, alpha * 0.85);
    strips.point(rimX - outX * depth, rimY - outY * depth, deep, 0);
    if (step++ > 0) strips.join(5);
  }
}

/** A hitbox that ends where an earlier one of the same moment starts is that one's shaft, and shares its trail. */
function isShaft(hitboxes: readonly Hitbox[], hitbox: Hitbox): boolean {
  const first = hitboxes.find(
    ({ from, fromTick, toTick }) =>
      from.bone === hitbox.to.bone && fromTick <= hitbox.fromTick && toTick >= hitbox.toTick,
  );
  return first !== undefined && first !== hitbox && hitbox.to.bone !== hitbox.from.bone;
}

/** `tint` colours a plain blow. `time` is of the match's clock. */
export function drawSwings(
  strips: Strips,
  particles: Particles,
  actor: Actor,
  tint: Color,
  time: number,
): void {
  const hitboxes = actor.state.move?.hitboxes;
  if (!hitboxes || actor.fighter.waiting) return;
  const ticks = shownTicks(actor, time);
  for (const hitbox of hitboxes) {
    const { fromTick, toTick, element, radius, grab } = hitbox;
    const faded = Math.max(0, ticks - toTick) / TRAIL_TICKS;
    if (grab || ticks < fromTick - 0.5 || faded >= 1 || isShaft(hitboxes, hitbox)) continue;
    const { deep, bright } = ELEMENT_LOOKS[element];
    const to = Math.min(ticks, toTick + 0.5);
    const length = trace(
      actor,
      hitbox,
      Math.min(to, Math.max(fromTick - LEAD_TICKS, ticks - TRAIL_TICKS)),
      to,
    );
    const [first, tip] = [path[0], path[STEPS]];
    if (!first || !tip) continue;
    const [x, y] = [actor.body.x, actor.body.y + actor.kind.body.height * 0.55];
    const thrust = Math.abs(Math.hypot(tip.x2 - x, tip.y2 - y) - Math.hypot(first.x2 - x, first.y2 - y));
    const plain = element === "plain";
    if (length > SHORTEST_TRAIL)
      ribbon(strips, actor, plain ? tint : deep, plain ? tint : bright, 1 - faded ** 2);
    if (length - thrust > SHORTEST_TRAIL || faded > 0.6) continue;
    const angle = Math.atan2(tip.y2 - y, tip.x2 - x);
    particles.stamp(
      ARC,
      plain ? tint : deep,
      tip.x2,
      tip.y2,
      radius * (2.2 + faded),
      angle,
      0.85 * (1 - faded / 0.6),
    );
  }
}
