/** scrypt, on the thread pool and only a few at a time, so that the tick loop keeps a core and file reads a thread. */
import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { availableParallelism } from "node:os";
import { overLimit } from "../limits/refusals.ts";
import type { Refused } from "../refused.ts";
import { Turns } from "./turns.ts";

interface Cost {
  readonly N: number;
  readonly r: number;
  readonly p: number;
}

/** 32 MiB a hash. Each hash names its own cost, so this can be raised. */
const COST: Cost = { N: 1 << 15, r: 8, p: 3 };
const SALT_BYTES = 16;
const KEY_BYTES = 32;
const AT_ONCE = availableParallelism() > 2 ? 2 : 1;
const MOST_WAITING = 100;

const busy = (): Refused =>
  overLimit("password_queue", 503, "The server is busy signing others in. Try again in a moment.");
const ofAll = new Turns(AT_ONCE, MOST_WAITING, busy);
/** Each address queues by itself first, so that one which floods takes only its share. */
const byAddress = new Turns(AT_ONCE, MOST_WAITING, busy);

function derive(password: string, salt: Buffer, cost: Cost, address: string): Promise<Buffer> {
  // The same keys give other code points on another device.
  const text = password.normalize("NFKC");
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  const work = (): Promise<Buffer> =>
    new Promise((resolve, reject) => {
      scrypt(text, salt, KEY_BYTES, options, (error, key) => (error ? reject(error) : resolve(key)));
    });
  return byAddress.run(address, () => ofAll.run("", work));
}

export async function hashPassword(password: string, address: string): Promise<string> {
  const salt = randomBytes(SALT_BYTES);
  const key = await derive(password, salt, COST, address);
  return ["scrypt", COST.N, COST.r, COST.p, salt.toString("base64url"), key.toString("base64url")].join("$");
}

/** With no hash to check against it does the same work, so that the time taken tells nothing. */
export async function isPassword(
  password: string,
  hash: string | null | undefined,
  address: string,
): Promise<boolean> {
  const [, N, r, p, salt = "", key = ""] = hash?.split("$") ?? [];
  const cost = hash ? { N: Number(N), r: Number(r), p: Number(p) } : COST;
  const derived = await derive(password, Buffer.from(salt, "base64url"), cost, address);
  const expected = Buffer.from(key, "base64url");
  return expected.length === KEY_BYTES && timingSafeEqual(derived, expected);
}
