/** How long a move takes to show. The rules wait by it, and views animate by it. */

/** From placing a particle until its cell reacts. */
const SWELL_TICKS = 18;
const FIRST_WAVE_TICKS = 30;
const QUICKEST_WAVE_TICKS = 8;

/** The ticks from a move until `wave` begins, counting from 0. Each wave is quicker than the last. */
export function waveStart(wave: number): number {
  let ticks = SWELL_TICKS;
  for (let each = 0; each < wave; each++) ticks += Math.max(QUICKEST_WAVE_TICKS, FIRST_WAVE_TICKS - 2 * each);
  return ticks;
}

export const chainTicks = (waves: number): number => (waves === 0 ? 0 : waveStart(waves));
