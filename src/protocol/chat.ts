/** What chat is held to, in the lobby and in a room alike. */
import * as z from "zod/mini";

export const LONGEST_CHAT = 300;
/** Lines that one person may send. */
export const CHAT_RATE = { perSecond: 0.5, burst: 5 } as const;
export const CHAT_TOO_FAST = "You are writing too fast. Wait a moment.";
/** Whoever types says so at most this often, and is shown as typing for twice as long. */
export const TYPING_EVERY_MS = 2000;

const error = `A message needs 1 to ${LONGEST_CHAT} characters.`;

/** One line, as typed but for control characters. Show it isolated, since it may change the direction of text. */
export const ChatText = z.string({ error }).check(
  z.overwrite((text) => text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, " ").trim()),
  z.minLength(1, error),
  z.maxLength(LONGEST_CHAT, error),
);
