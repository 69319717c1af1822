import type { Values } from "trifulca";
import type { SetupRoom, SetupSeat } from "trifulca/client";
import type { Pick, Rules } from "../../rules/choices.ts";

export type Picks = Values<typeof Pick.fields>;
export type Room = SetupRoom<Values<typeof Rules.fields>, Picks>;
export type Seat = SetupSeat<Picks>;
