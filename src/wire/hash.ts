/** Folds one 32-bit word into a running hash. It finds accidents; it does not resist an attacker. */
export function mix(hash: number, word: number): number {
  const stirred = Math.imul(hash ^ word, 0x9e3779b1);
  return (Math.imul(stirred ^ (stirred >>> 15), 0x85ebca77) + 0x3c6ef372) | 0;
}

/** Spreads every bit of a running hash over the result, which is unsigned. */
export function finishHash(hash: number): number {
  const first = Math.imul(hash ^ (hash >>> 16), 0x7feb352d);
  const second = Math.imul(first ^ (first >>> 15), 0x846ca68b);
  return (second ^ (second >>> 16)) >>> 0;
}

/** A signed 32-bit hash that is 0 for the empty text and for no other. */
export function hashText(text: string): number {
  if (text === "") return 0;
  let hash = text.length;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return finishHash(hash) | 0 || 1;
}
