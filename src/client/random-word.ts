/** A random 32-bit number. Unlike the rest of `crypto`, this works on a plain-http page. */
export function randomWord(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}
