import type { EMOTES } from "../rules/components.ts";

export type EmoteName = (typeof EMOTES)[number];

/** Words rather than pictures, which need a font that not every machine has. */
export const EMOTE_WORDS: Readonly<Record<EmoteName, string>> = {
  hello: "Hello!",
  wow: "Wow!",
  laugh: "Ha ha!",
  think: "Hmm…",
  oops: "Oops!",
  bravo: "Bravo!",
};
