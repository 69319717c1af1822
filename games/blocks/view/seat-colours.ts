import type { Chosen } from "trifulca";
import { COLOURS, picked } from "../rules/choices.ts";
import { cssOf } from "./palette.ts";

export const seatColour = (seat: number, { colour }: Chosen): string =>
  cssOf(picked(COLOURS, String(colour), seat));
