/**
 * A result as it waits on disk: a line with the format's name and version, a line with a CRC-32 and the JSON that it
 * covers, and then the replay. The result comes first, so that a file which is cut short may cost only its replay.
 */
import { crc32 } from "node:zlib";
import * as z from "zod/mini";
import { MatchTime } from "../protocol/times.ts";
import type { EndedMatch } from "./store/save-match.ts";

const VERSION = 1;
const HEAD = /^trifulca result (\d{1,9})\n/;

const Saved = z.object({
  id: z.string(),
  game: z.string(),
  endedAtMs: z.int(),
  durationMs: z.int(),
  finished: z.boolean(),
  together: z.optional(z.boolean()),
  time: z.optional(MatchTime),
  private: z.boolean(),
  options: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  participants: z.array(
    z.object({
      seat: z.int(),
      name: z.string(),
      bot: z.boolean(),
      user: z.optional(z.string()),
      outcome: z.enum(["win", "loss", "draw", "abandoned"]),
      place: z.optional(z.int()),
      forfeited: z.boolean(),
    }),
  ),
  replay: z.optional(z.object({ length: z.int(), crc: z.int() })),
});

export type ResultReading =
  | { readonly status: "whole" | "replay lost"; readonly match: EndedMatch }
  | { readonly status: "damaged" | "newer"; readonly match?: undefined };

const sumOf = (json: string | Uint8Array): string => crc32(json).toString(16).padStart(8, "0");

export function encodeResult({ replay, ...match }: EndedMatch): Uint8Array {
  const json = JSON.stringify({ ...match, replay: replay && { length: replay.length, crc: crc32(replay) } });
  const text = Buffer.from(`trifulca result ${VERSION}\n${sumOf(json)} ${json}\n`);
  return replay ? Buffer.concat([text, replay]) : text;
}

function parseSaved(line: Buffer): z.infer<typeof Saved> | undefined {
  const json = line.subarray(9);
  if (line.toString("latin1", 0, 9) !== `${sumOf(json)} `) return undefined;
  try {
    return Saved.parse(JSON.parse(json.toString()));
  } catch {
    return undefined;
  }
}

export function decodeResult(file: Buffer): ResultReading {
  const head = HEAD.exec(file.toString("latin1", 0, 32));
  if (Number(head?.[1]) > VERSION) return { status: "newer" };
  const end = head ? file.indexOf("\n", head[0].length) : -1;
  const saved = head && end > 0 && parseSaved(file.subarray(head[0].length, end));
  if (!saved) return { status: "damaged" };
  const { replay: expected, ...match } = saved;
  if (!expected) return { status: "whole", match };
  const replay = new Uint8Array(file.subarray(end + 1));
  if (replay.length !== expected.length || crc32(replay) !== expected.crc)
    return { status: "replay lost", match };
  return { status: "whole", match: { ...match, replay } };
}
