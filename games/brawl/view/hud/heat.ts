/** Percent, then red, green and blue. Most KOs come at about 115%. */
const STOPS = [
  [0, 255, 255, 255],
  [40, 255, 232, 110],
  [80, 255, 150, 50],
  [120, 255, 84, 64],
  [180, 255, 40, 84],
] as const;

/** The CSS colour of a damage figure: white when fresh, deep red when a hit will end a life. */
export function heatColour(percent: number): string {
  const from = STOPS.findLast(([at]) => at <= percent) ?? STOPS[0];
  const to = STOPS.find(([at]) => at > percent) ?? from;
  const share = to === from ? 0 : (percent - from[0]) / (to[0] - from[0]);
  const mix = (channel: 1 | 2 | 3): number =>
    Math.round(from[channel] + (to[channel] - from[channel]) * share);
  return `rgb(${mix(1)} ${mix(2)} ${mix(3)})`;
}
