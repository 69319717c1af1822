/** The range coders of a replay's stretches. */
import { Decoder, Encoder } from "../../wire/range-coder.ts";
import { corrupt } from "./chunks.ts";

const noun = "a stretch";

/** The match has more in it than the format holds. */
export class TooLarge extends Error {}

export function stretchEncoder(): Encoder {
  return new Encoder({ noun, error: (cause) => new TooLarge(cause) });
}

export function stretchDecoder(bytes: Uint8Array): Decoder {
  return new Decoder({ noun, error: corrupt }).open(bytes);
}
