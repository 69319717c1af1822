import type { Chosen } from "trifulca";
import { TEAMS } from "../rules/index.ts";

/** The first four are also those of the teams. None is orange, which is the colour of fur. */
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

/** A seat's colour outside a match. Someone who will take any team is grey until they are given one. */
export function pickedColour(seat: number, picks: Chosen, options: Chosen): string {
  if (!options.teams) return seatColour(seat);
  const teams: readonly unknown[] = TEAMS;
  const side = teams.indexOf(picks.team);
  return side < 0 ? "#9a98b8" : seatColour(side);
}
