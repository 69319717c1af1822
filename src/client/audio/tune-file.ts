import * as z from "zod/mini";
import { suggest } from "../../wire/suggest.ts";
import { type Sound, WAVES } from "./sound.ts";

export interface TrackFile {
  readonly instrument?: string;
  readonly steps: number;
  readonly volume: number;
  readonly pan: number;
  readonly low: string;
  readonly play: Readonly<Record<string, string>>;
}

/** docs/sound.md explains each key. */
export interface TuneFile {
  readonly tempo: number;
  readonly beats: number;
  readonly parts: Readonly<Record<string, string>>;
  readonly intro: string;
  readonly loop: string;
  readonly instruments: Readonly<Record<string, Sound>>;
  readonly tracks: Readonly<Record<string, TrackFile>>;
}

function between(min: number, max: number, whole = false): z.ZodMiniType<number> {
  const error = `must be a ${whole ? "whole " : ""}number from ${min} to ${max}`;
  return (whole ? z.int({ error }) : z.number({ error })).check(z.gte(min, { error }), z.lte(max, { error }));
}

function named<Item extends z.ZodMiniType>(item: Item): z.ZodMiniRecord<z.ZodMiniString<string>, Item> {
  return z.record(z.string(), item, { error: "must be an object" });
}

function record<Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `has the unknown key "${issue.keys[0]}"; ${suggest(issue.keys[0] ?? "", Object.keys(shape))}`
        : "must be an object",
  });
}

/** Made on demand, so that a page without tunes can leave all of this out. */
export function tuneSchema(): z.ZodMiniType<TuneFile> {
  const text = z.string({ error: "must be text" });
  const hertz = between(10, 20_000);
  const sweep = z.optional(
    z.union([hertz, z.tuple([hertz, hertz])], { error: "must be hertz, or [from, to]" }),
  );
  const span = between(0.001, 4);
  const layer = record({
    wave: z.enum(WAVES, { error: `must be one of ${WAVES.join(", ")}` }),
    hz: sweep,
    gain: between(0, 2),
    seconds: span,
    attackSeconds: z.optional(span),
    delaySeconds: z.optional(between(0, 4)),
    sweepSeconds: z.optional(span),
    lowpassHz: sweep,
    bandpassHz: sweep,
    highpassHz: sweep,
    q: z.optional(between(0.1, 20)),
    drive: z.optional(between(0, 50)),
    vibratoCents: z.optional(between(0, 1200)),
    sustain: z.optional(between(0, 1)),
  });
  const error = "must be a list of up to 8 layers";
  return record({
    $schema: z.optional(text),
    format: z.optional(z.literal(1, { error: "must be 1, the only format that this version reads" })),
    tempo: between(30, 300),
    beats: z._default(between(1, 12, true), 4),
    parts: named(text),
    intro: z._default(text, ""),
    loop: z._default(text, ""),
    instruments: z._default(named(z.array(layer, { error }).check(z.maxLength(8, { error }))), {}),
    tracks: named(
      record({
        instrument: z.optional(text),
        steps: between(1, 48, true),
        volume: z._default(between(0, 2), 1),
        pan: z._default(between(-1, 1), 0),
        low: z._default(text, "c4"),
        play: named(text),
      }),
    ),
  });
}

/** Checks a tune's shape. The error has a line for each fault, with the file, the path and the cause. */
export function parseTuneFile(data: unknown, file: string): TuneFile {
  const parsed = tuneSchema().safeParse(data);
  if (parsed.success) return parsed.data;
  const describe = ({ path, message }: z.core.$ZodIssue): string =>
    `${file}: ${z.core.toDotPath(path) || "the tune"} ${message}`;
  throw new Error(parsed.error.issues.map(describe).join("\n"));
}
