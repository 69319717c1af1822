/** How a course is stored. It is packed into few words, since a snapshot spends a decision on each. */
import { type AnyComponent, type Component, component } from "../../sim/component.ts";
import { type Entity, entity, slotOf } from "../../sim/entity.ts";
import { type AnyRecordType, hostRecord, type RecordType } from "../../sim/host-record.ts";
import { clamp } from "../../sim/math.ts";
import type { World } from "../../sim/world.ts";
import type { WorldView } from "../../sim/world-view.ts";
import type { Field, Values } from "../../wire/field.ts";
import { fixed, int, tick } from "../../wire/number-fields.ts";
import type { Quaternion } from "../../wire/rotation.ts";
import { type Course, DRIFTS } from "./course.ts";
import type { Rotation } from "./pose.ts";

/** Props stay within this many metres of the origin. */
export const REACH = 500;
export const MOST_WALL_TICKS = 63;
export const SERIALS = 64;
const FASTEST = 200;
const PLACE_STEPS = 64;
/** Heights are finer, since a gap in a stack is easy to see. */
const HEIGHT_STEPS = 128;
const SPEED_STEPS = 4;
const SPIN_STEPS = 1.5;
const SPIN_BITS = 6;
const SIZE_STEPS = 128;
const SIZE_BITS = 10;
const TURN_BITS = 9;
const TURN_STEPS = ((1 << (TURN_BITS - 1)) - 1) * Math.SQRT2;

// No field is smooth: a course changes in jumps, and blending two would give a path that never was.
const place = fixed(-REACH, REACH, 1 / PLACE_STEPS, { smooth: false });
const height = fixed(-REACH, REACH, 1 / HEIGHT_STEPS, { smooth: false });
const speed = fixed(-FASTEST, FASTEST, 1 / SPEED_STEPS, { smooth: false });

function packed(bits: number): Field<number> {
  const max = (1 << bits) - 1;
  return { ...int(0, max), lanes: [{ min: 0, max, change: "jumps" }] };
}

const fields = {
  tick: tick(),
  x: place,
  y: height,
  z: place,
  turn: packed(3 * TURN_BITS + 2),
  vx: speed,
  vy: speed,
  vz: speed,
  spin: packed(3 * SPIN_BITS),
  floor: height,
  /** The mode in 2 bits, the wall's ticks in 6, and then the serial. */
  plan: int(0, SERIALS * 256 - 1),
  size: packed(3 * SIZE_BITS),
};

const WORDS = Object.keys(fields).length;
const PLAN = Object.keys(fields).indexOf("plan");

export type PropValues = Values<typeof fields>;

export const PackedCourse: Component<typeof fields> = component("prop", fields);

/** Makes an entity a rigid body. List it among the game's components, add it with `Props.place`, and read `Props.pose`. */
export const Prop: AnyComponent<Record<never, never>> = PackedCourse;

/** Field by field, since `Object.assign` is slow to find setters. */
export function setCourse(prop: PropValues, values: PropValues): void {
  prop.tick = values.tick;
  prop.x = values.x;
  prop.y = values.y;
  prop.z = values.z;
  prop.turn = values.turn;
  prop.vx = values.vx;
  prop.vy = values.vy;
  prop.vz = values.vz;
  prop.spin = values.spin;
  prop.floor = values.floor;
  prop.plan = values.plan;
  prop.size = values.size;
}

const recordFields = { ...fields, entity: entity() };

/** The host's correction of a course. One made before a kick that has since happened is void. */
export const CourseRecord: RecordType<typeof recordFields> = hostRecord(
  "prop-course",
  recordFields,
  (world: World, values) => {
    if (serialIn(world, values.entity) === values.plan >> 8)
      setCourse(world.get(values.entity, PackedCourse), values);
  },
);

/** What to list among a game's `records`. */
export const propRecords: readonly AnyRecordType[] = [CourseRecord];

function packThree(a: number, b: number, c: number, steps: number, bits: number): number {
  const most = (1 << (bits - 1)) - 1;
  const word = (value: number): number => clamp(Math.round(value * steps), -most, most) & ((1 << bits) - 1);
  return word(a) | (word(b) << bits) | (word(c) << (2 * bits));
}

function unpack(word: number, index: number, steps: number, bits: number): number {
  return ((word << (32 - (index + 1) * bits)) >> (32 - bits)) / steps;
}

/** The three smallest parts, and which was left out. Zero is no rotation. */
function packTurn({ x, y, z, w }: Quaternion): number {
  const parts = [w, x, y, z];
  const sizes = parts.map(Math.abs);
  const largest = sizes.indexOf(Math.max(...sizes));
  const [sign = 1] = parts.splice(largest, 1).map(Math.sign);
  const [a = 0, b = 0, c = 0] = parts;
  return packThree(a, b, c, sign * TURN_STEPS, TURN_BITS) | (largest << (3 * TURN_BITS));
}

function unpackTurn(word: number, out: Rotation): void {
  const a = unpack(word, 0, TURN_STEPS, TURN_BITS);
  const b = unpack(word, 1, TURN_STEPS, TURN_BITS);
  const c = unpack(word, 2, TURN_STEPS, TURN_BITS);
  const rest = Math.sqrt(Math.max(0, 1 - a * a - b * b - c * c));
  const largest = word >> (3 * TURN_BITS);
  if (largest === 0) out.set(a, b, c, rest);
  else if (largest === 1) out.set(rest, b, c, a);
  else if (largest === 2) out.set(b, rest, c, a);
  else out.set(b, c, rest, a);
}

/** A drift is slow and lasts long, so its velocity is stored more finely. */
function speedScale(mode: number): number {
  return mode === DRIFTS ? 8 : 1;
}

/** A course as values that are within the range of their fields. */
export function packCourse(course: Course): PropValues {
  const toPlace = (value: number): number => clamp(value, -REACH, REACH);
  const toSpeed = (value: number): number => clamp(value * speedScale(course.mode), -FASTEST, FASTEST);
  return {
    tick: course.tick,
    x: toPlace(course.x),
    y: toPlace(course.y),
    z: toPlace(course.z),
    turn: packTurn(course.rotation),
    vx: toSpeed(course.vx),
    vy: toSpeed(course.vy),
    vz: toSpeed(course.vz),
    spin: packThree(course.spinX, course.spinY, course.spinZ, SPIN_STEPS, SPIN_BITS),
    floor: toPlace(course.floor),
    plan: course.mode | (course.wallTicks << 2) | (course.serial << 8),
    size: packThree(course.halfX, course.halfY, course.halfZ, SIZE_STEPS, SIZE_BITS),
  };
}

/** The serial of an entity's course, or −1 if it is no prop. */
export function serialIn(world: WorldView, entity: Entity): number {
  const { state, schema } = world;
  const index = schema.indexOf(PackedCourse);
  if (!(world.exists(entity) && state.has(slotOf(entity), index))) return -1;
  return (state.table(index).words[slotOf(entity) * WORDS + PLAN] ?? 0) >> 8;
}

/**
 * Reads a prop's course. Every prop is read on every tick, so this goes straight to the words, which lie in the
 * order of `fields`: through the component's accessors it takes several times as long.
 */
export function courseIn(world: WorldView, entity: Entity, out: Course): Course {
  const { state, schema } = world;
  const index = schema.indexOf(PackedCourse);
  // This throws the usual error.
  if (!(world.exists(entity) && state.has(slotOf(entity), index))) world.get(entity, PackedCourse);
  const { words } = state.table(index);
  const at = slotOf(entity) * WORDS;
  const spin = words[at + 8] ?? 0;
  const plan = words[at + PLAN] ?? 0;
  const size = words[at + 11] ?? 0;
  const speedSteps = SPEED_STEPS * speedScale(plan & 3);
  out.tick = words[at] ?? 0;
  out.x = (words[at + 1] ?? 0) / PLACE_STEPS;
  out.y = (words[at + 2] ?? 0) / HEIGHT_STEPS;
  out.z = (words[at + 3] ?? 0) / PLACE_STEPS;
  unpackTurn(words[at + 4] ?? 0, out.rotation);
  out.vx = (words[at + 5] ?? 0) / speedSteps;
  out.vy = (words[at + 6] ?? 0) / speedSteps;
  out.vz = (words[at + 7] ?? 0) / speedSteps;
  out.spinX = unpack(spin, 0, SPIN_STEPS, SPIN_BITS);
  out.spinY = unpack(spin, 1, SPIN_STEPS, SPIN_BITS);
  out.spinZ = unpack(spin, 2, SPIN_STEPS, SPIN_BITS);
  out.floor = (words[at + 9] ?? 0) / HEIGHT_STEPS;
  out.mode = plan & 3;
  out.wallTicks = (plan >> 2) & MOST_WALL_TICKS;
  out.serial = plan >> 8;
  out.halfX = unpack(size, 0, SIZE_STEPS, SIZE_BITS);
  out.halfY = unpack(size, 1, SIZE_STEPS, SIZE_BITS);
  out.halfZ = unpack(size, 2, SIZE_STEPS, SIZE_BITS);
  return out;
}
