import { Color } from "three";
import { SEAT_COLOURS } from "../seat-colours.ts";

export const WHITE = new Color("#ffffff");
export const DUST = new Color("#fff6e2");
export const GOLD = new Color("#ffc41f");

const SEAT_TINTS = SEAT_COLOURS.map((colour) => new Color(colour));

export function seatTint(seat: number): Color {
  return SEAT_TINTS[seat % SEAT_TINTS.length] ?? WHITE;
}
