import { Refused } from "../refused.ts";

const FREE_GUESSES = 3;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 30_000;
const REMEMBERED_MS = 15 * 60_000;
const MOST_ADDRESSES = 10_000;

/**
 * Lets in the requests that bear the operator's token. After a few wrong ones an address must wait, twice as long each
 * time. Meanwhile nothing that it sends is looked at, so many guesses at once are worth no more than one.
 */
export class TokenGate {
  private readonly isToken: (given: string) => boolean;
  private readonly onWrong: (address: string) => void;
  /** The address that guessed longest ago is first. */
  private readonly guessers = new Map<string, { readonly guesses: number; readonly openAtMs: number }>();

  constructor(isToken: TokenGate["isToken"], onWrong: TokenGate["onWrong"]) {
    this.isToken = isToken;
    this.onWrong = onWrong;
  }

  /** Throws `Refused`, unless the Authorization header is right. */
  check(authorization: string | undefined, address: string): void {
    const [, given] = /^Bearer +(.+)$/i.exec(authorization ?? "") ?? [];
    if (given === undefined)
      throw new Refused(401, 'Give the operator\'s token, as "Authorization: Bearer TOKEN".');
    const nowMs = Date.now();
    const { guesses = 0, openAtMs = 0 } = this.guessers.get(address) ?? {};
    if (nowMs < openAtMs)
      throw new Refused(
        429,
        `Too many wrong tokens came from your address. Try again in ${Math.ceil((openAtMs - nowMs) / 1000)} s.`,
      );
    if (this.isToken(given)) return;

    const counted = nowMs - openAtMs > REMEMBERED_MS ? 1 : guesses + 1;
    const waitMs =
      counted < FREE_GUESSES ? 0 : Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (counted - FREE_GUESSES));
    this.guessers.delete(address);
    this.guessers.set(address, { guesses: counted, openAtMs: nowMs + waitMs });
    const [oldest = ""] = this.guessers.keys();
    if (this.guessers.size > MOST_ADDRESSES) this.guessers.delete(oldest);
    this.onWrong(address);
    throw new Refused(401, "That is not the operator's token.");
  }
}
