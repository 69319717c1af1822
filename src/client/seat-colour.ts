import type { Chosen } from "../sim/choice-form.ts";
import type { View } from "./view.ts";

const SEAT_COLOURS = ["#ff6b6b", "#5cb8ff", "#ffc44d", "#6fe0b0", "#c79bff", "#ff9f5a", "#ff8fd0", "#b5e05c"];

/** A seat's CSS colour in the engine's own lists of players. */
export function seatColour(view: View, seat: number, picks: Chosen, options: Chosen): string {
  const { seatColours = SEAT_COLOURS } = view;
  if (typeof seatColours === "function") return seatColours(seat, picks, options);
  return seatColours[seat % seatColours.length] ?? "";
}
