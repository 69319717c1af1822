/** None is orange, which is the colour of fur. */
export const SEAT_COLOURS = [
  "#f5333f",
  "#2f7dff",
  "#ffd21f",
  "#22c55e",
  "#a455ff",
  "#1fdde6",
  "#ff7ac8",
  "#e6e9f5",
] as const;

export function seatColour(seat: number): string {
  return SEAT_COLOURS[seat % SEAT_COLOURS.length] ?? SEAT_COLOURS[0];
}
