/** What a name is held to. Names are text: show them isolated, since they may run from right to left. */
import * as z from "zod/mini";
import { LONGEST_NAME } from "../wire/room-limits.ts";

/** Drops control characters and those that reorder text, and tidies spaces. Joiners stay: emoji and Persian need them. */
function tidyName(name: string): string {
  return name
    .replace(/\s/g, " ")
    .replace(/[\p{Cc}\p{Cs}\u200b\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069]/gu, "")
    .replace(/ +/g, " ")
    .trim()
    .normalize("NFC");
}

/** Spaces, and what draws nothing. The last is the blank Braille cell. */
export const UNSEEN = /[\s\p{Default_Ignorable_Code_Point}\u2800]/gu;

const error = `A name needs 1 to ${LONGEST_NAME} characters.`;

/** The name on a seat. */
export const SeatName = z
  .string({ error })
  .check(z.overwrite(tidyName), z.minLength(1, error), z.maxLength(LONGEST_NAME, error));

const NUMBER = / \(\d+\)$/;

/** For a seat whose name another seat or a user has. No user's name has this form, so it is never someone's own. */
export function numberedName(name: string, count: number): string {
  const ending = ` (${count})`;
  const letters = [...name.replace(NUMBER, "")];
  while (letters.join("").length + ending.length > LONGEST_NAME) letters.pop();
  return letters.join("").trimEnd() + ending;
}

/** The name of a guest or an account, which is also part of an address: there, `.` and `..` mean folders. */
export const UserName = SeatName.check(
  z.refine(
    (name) => /\P{M}/u.test(name.replace(UNSEEN, "")) && name !== "." && name !== "..",
    "A name needs a letter, a digit or a symbol that can be seen.",
  ),
  z.refine(
    (name) => !/\(\d+\)$/.test(name.normalize("NFKC").replace(UNSEEN, "")),
    "A name cannot end in a number in brackets.",
  ),
);
