import { createHash, timingSafeEqual } from "node:crypto";

const SHORTEST_TOKEN = 16;

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Returns a check of what a client gives as the operator's token. With no token set, nothing passes. */
export function operatorCheck(token: string | undefined): (given: string | undefined) => boolean {
  if (token === undefined) return () => false;
  if (token.length < SHORTEST_TOKEN || /[^!-~]/.test(token))
    throw new Error(
      `The operator token needs at least ${SHORTEST_TOKEN} characters, all ASCII, and no spaces.`,
    );
  const expected = digest(token);
  return (given) => given !== undefined && timingSafeEqual(digest(given), expected);
}
