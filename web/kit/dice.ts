import { hashText } from "../../src/wire/hash.ts";

/** Returns a function that picks from a list. The same seed always picks the same way. */
export function dice(
  seed: string,
): <List extends readonly [unknown, ...unknown[]]>(among: List) => List[number] {
  let throws = 0;
  return (among) => among[(hashText(`${throws++}/${seed}`) >>> 8) % among.length] ?? among[0];
}
