/** What each kind of chunk holds, and the limits that readers and the recorder agree on. */

import { deflateSync, Inflate } from "fflate";
import * as z from "zod/mini";
import { MatchTime } from "../../protocol/times.ts";
import { MAX_SEATS } from "../../sim/schema.ts";
import { INT_MAX } from "../../wire/field.ts";
import { chunk, corrupt, joined, viewOf } from "./chunks.ts";
import { type StoredField, type StoredSchema, sizeOf } from "./stored-schema.ts";

export const KIND = { header: "H", schema: "D", stretch: "S", ending: "E" } as const;

const MOST_FRAMES_A_STRETCH = 256;
/** Four hours of a match that runs every tick. */
export const MOST_STEPS = 4 * 60 * 60 * 60;
const MOST_JSON_BYTES = 1 << 20;
const MOST_SCHEMA_WORDS = 1 << 18;
const DEEPEST_FIELD = 16;

const whole = (min: number, max: number): z.ZodMiniNumber => z.int().check(z.gte(min), z.lte(max));
const Name = z.string().check(z.maxLength(256));
export const Choices = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

const Header = z.object({
  game: z.string().check(z.regex(/^[a-z][a-z0-9-]{0,31}$/)),
  version: z.string().check(z.regex(/^\P{C}{0,256}$/u)),
  startedAtMs: whole(0, 8.64e15),
  seed: z.readonly(z.tuple([z.number(), z.number()])),
  options: Choices,
  /** Whether ticks in which nothing happened were skipped. Every state is then stored. */
  turnBased: z.boolean(),
});
export type Header = z.infer<typeof Header>;

const Ending = z.object({
  finished: z.boolean(),
  together: z.optional(z.boolean()),
  time: z.optional(MatchTime),
  ticks: whole(0, INT_MAX),
  /** That of the last frame. */
  lastTick: whole(0, INT_MAX),
  /** Why the recording stopped before the match did. */
  stopped: z.optional(z.enum(["too-long", "too-large"])),
  players: z.array(
    z.object({
      seat: whole(0, MAX_SEATS - 1),
      name: Name,
      bot: z.boolean(),
      outcome: z.enum(["win", "loss", "draw", "abandoned"]),
      place: z.optional(whole(1, INT_MAX)),
      forfeited: z.boolean(),
    }),
  ),
});
export type Ending = z.infer<typeof Ending>;

const fieldsOf = (field: z.ZodMiniType<StoredField>): z.ZodMiniType<[string, StoredField][]> =>
  z.array(z.tuple([Name, field]));

function fieldOf(depth: number): z.ZodMiniType<StoredField> {
  if (depth === 0) return z.never();
  const inner = fieldOf(depth - 1);
  return z.discriminatedUnion("kind", [
    z.object({ kind: z.enum(["bool", "string", "entity"]) }),
    z.object({
      kind: z.literal("number"),
      perUnit: z.number().check(z.positive()),
      guess: z.enum(["line", "last", "now", "none"]),
    }),
    z.object({ kind: z.enum(["angle", "quaternion"]), bits: whole(2, 24) }),
    z.object({ kind: z.literal("oneOf"), names: z.array(z.string()) }),
    z.object({ kind: z.literal("struct"), fields: fieldsOf(inner) }),
    z.object({ kind: z.literal("array"), item: inner, maxLength: whole(1, MOST_SCHEMA_WORDS) }),
  ]);
}

const Legend = z.object({
  field: Name,
  names: z.array(z.string()),
  where: z.optional(z.tuple([Name, z.string()])),
});
const Schema = z.object({
  seatCount: whole(1, MAX_SEATS),
  components: z.array(
    z.object({ name: Name, fields: fieldsOf(fieldOf(DEEPEST_FIELD)), legends: z.array(Legend) }),
  ),
});

const toJson = (value: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(value));

function fromJson<T>(schema: z.ZodMiniType<T>, what: string, bytes: Uint8Array): T {
  if (bytes.length > MOST_JSON_BYTES) throw corrupt(`its ${what} is over 1 MB`);
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw corrupt(`its ${what} makes no sense`);
  }
}

/** It stops once the result is too large. A piece of 256 bytes inflates to about 256 kB at most. */
function inflate(bytes: Uint8Array): Uint8Array {
  const parts: Uint8Array[] = [];
  let length = 0;
  const inflater = new Inflate((part) => {
    parts.push(part);
    length += part.length;
    if (length > MOST_JSON_BYTES) throw new RangeError();
  });
  try {
    if (bytes.length > MOST_JSON_BYTES / 4) throw new RangeError();
    for (let at = 0; at < bytes.length; at += 256) {
      inflater.push(bytes.subarray(at, at + 256), at + 256 >= bytes.length);
    }
  } catch {
    throw corrupt("its schema does not inflate to 1 MB or less");
  }
  return joined(parts);
}

type Bytes = Uint8Array<ArrayBuffer>;

export const headerChunk = (header: Header): Bytes => chunk(KIND.header, toJson(header));
export const readHeader = (body: Uint8Array): Header => fromJson(Header, "header", body);
export const endingChunk = (ending: Ending): Bytes => chunk(KIND.ending, toJson(ending));
export const readEnding = (body: Uint8Array): Ending => fromJson(Ending, "ending", body);
export const schemaChunk = (schema: StoredSchema): Bytes => chunk(KIND.schema, deflateSync(toJson(schema)));

export function readSchema(body: Uint8Array): StoredSchema {
  const schema = fromJson(Schema, "schema", inflate(body));
  const words = schema.components.reduce((sum, { fields }) => sum + sizeOf({ kind: "struct", fields }), 0);
  if (words > MOST_SCHEMA_WORDS) throw corrupt(`its components have over ${MOST_SCHEMA_WORDS} words`);
  return schema;
}

/** Some seconds of a match, which can be read without any other. */
export interface Stretch {
  /** The last tick of the stretch before, or 0. */
  readonly afterTick: number;
  /** Those of its first and last frames. */
  readonly firstTick: number;
  readonly lastTick: number;
  readonly frameCount: number;
  /** How many ticks were run. */
  readonly stepCount: number;
  readonly frames: Uint8Array;
  readonly records: Uint8Array;
}

const STRETCH_HEAD_BYTES = 24;

export function stretchChunk(stretch: Stretch): Bytes {
  const { afterTick, firstTick, lastTick, frameCount, stepCount, frames, records } = stretch;
  const head = new Uint8Array(STRETCH_HEAD_BYTES);
  const words = [afterTick, firstTick, lastTick, frameCount, stepCount, frames.length];
  for (const [index, word] of words.entries()) viewOf(head).setUint32(index * 4, word, true);
  return chunk(KIND.stretch, head, frames, records);
}

export function readStretch(body: Uint8Array): Stretch {
  if (body.length < STRETCH_HEAD_BYTES) throw corrupt("a stretch has no head");
  const word = (index: number): number => viewOf(body).getUint32(index * 4, true);
  const split = STRETCH_HEAD_BYTES + word(5);
  const stretch = {
    afterTick: word(0),
    firstTick: word(1),
    lastTick: word(2),
    frameCount: word(3),
    stepCount: word(4),
    frames: body.subarray(STRETCH_HEAD_BYTES, split),
    records: body.subarray(split),
  };
  const { afterTick, firstTick, lastTick, frameCount, stepCount } = stretch;
  const isOrdered = afterTick < firstTick && firstTick <= lastTick && lastTick < INT_MAX - 1;
  const isCounted = frameCount >= 1 && frameCount <= Math.min(MOST_FRAMES_A_STRETCH, stepCount);
  if (!(isOrdered && isCounted && split <= body.length)) throw corrupt("a stretch's head makes no sense");
  return stretch;
}
