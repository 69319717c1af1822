import { isRecord } from "../../wire/layout.ts";
import { suggest } from "../../wire/suggest.ts";
import { cssColour } from "./colour.ts";
import { grouped, LIMITS } from "./limits.ts";

export type Raw = Readonly<Record<string, unknown>>;

/** A value from a file, short enough for a message and with no control characters. */
export function quoted(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  return JSON.stringify(typeof value === "string" ? value.slice(0, 200) : value) ?? "missing";
}

/**
 * One record of a Tiled file, in the shape of its JSON format. Each getter checks the value and takes it as
 * text too, which is how XML has it. Unknown keys are ignored, as the format asks.
 */
export class Entry {
  readonly raw: Raw;
  readonly file: string;
  /** Where it is in the file, in a maker's words. */
  readonly place: string;

  constructor(value: unknown, file: string, place = "") {
    this.file = file;
    this.place = place;
    if (!isRecord(value)) throw this.error(`it must be an object, but is ${quoted(value)}`);
    this.raw = value;
  }

  /** A message that names the file and the place. */
  describe(cause: string): string {
    return `${this.file}: ${this.place && `${this.place}: `}${cause}`;
  }

  error(cause: string): Error {
    return new Error(this.describe(cause));
  }

  has(key: string): boolean {
    return (this.raw[key] ?? "") !== "";
  }

  text(key: string, fallback = ""): string {
    const value = this.raw[key] ?? fallback;
    if (typeof value === "object") throw this.wrong(key, "text");
    return String(value);
  }

  number(key: string, fallback?: number, most: number = LIMITS.number): number {
    const given = this.raw[key];
    // JSON has null where a program wrote NaN, so that is no reason for the default.
    if ((given === undefined || given === "") && fallback !== undefined) return fallback;
    const value = typeof given === "string" && given.trim() ? Number(given) : given;
    if (typeof value !== "number" || Number.isNaN(value)) throw this.wrong(key, "a number");
    if (Math.abs(value) > most) throw this.wrong(key, `within ${grouped(most)} of zero`);
    // Adding zero turns -0 into 0.
    return value + 0;
  }

  whole(key: string, least: number, fallback?: number): number {
    if (!this.has(key) && fallback !== undefined) return fallback;
    const value = this.number(key);
    if (Number.isInteger(value) && value >= least) return value;
    throw this.wrong(key, `a whole number, ${grouped(least)} or more`);
  }

  flag(key: string, fallback = false): boolean {
    if (!this.has(key)) return fallback;
    const value = this.text(key).toLowerCase();
    if (!/^(0|1|true|false)$/.test(value)) throw this.wrong(key, "true or false");
    return value === "1" || value === "true";
  }

  /** The first choice is the default. */
  choice<const Choice extends string>(key: string, choices: readonly [Choice, ...Choice[]]): Choice {
    const value = this.text(key);
    const found = value === "" ? choices[0] : choices.find((choice) => choice === value);
    if (found === undefined) throw this.error(`${key} is ${quoted(value)}; ${suggest(value, choices)}`);
    return found;
  }

  /** Like Tiled, it takes a colour that it cannot read as none. */
  colour(key: string): string | undefined {
    return cssColour(this.text(key));
  }

  child(key: string): Entry | undefined {
    return this.has(key) ? this.within(this.raw[key], key) : undefined;
  }

  /** The records of a list. In messages each is the `noun` with its name, its id or its position. */
  list(key: string, noun: string): Entry[] {
    const values = this.raw[key] ?? [];
    if (!Array.isArray(values)) throw this.wrong(key, "a list");
    return values.map((value: unknown, index) => {
      const label = isRecord(value) ? (value.name ? quoted(value.name) : value.id) : undefined;
      return this.within(value, `${noun} ${typeof label === "object" ? index + 1 : (label ?? index + 1)}`);
    });
  }

  within(value: unknown, place: string): Entry {
    return new Entry(value, this.file, this.place ? `${this.place}, ${place}` : place);
  }

  private wrong(key: string, expected: string): Error {
    return this.error(`${key} must be ${expected}, but is ${quoted(this.raw[key])}`);
  }
}
