/** A number from 0 to 1 that depends only on its arguments, so that every page draws the same irregularities. */
export function scatter(a: number, b: number, c = 0): number {
  const wave = Math.sin(a * 127.1 + b * 311.7 + c * 74.7) * 43758.5453;
  return wave - Math.floor(wave);
}
