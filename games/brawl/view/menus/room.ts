import type { Values } from "trifulca";
import type { ChoiceList, SetupRoom, SetupSeat } from "trifulca/client";
import type { Picks, RulesState } from "../../rules/index.ts";

type Picked = Values<typeof Picks.fields>;
export type Room = SetupRoom<RulesState, Picked>;
export type Seat = SetupSeat<Picked>;

type Value = ChoiceList["initial"];

export function listOf(lists: readonly ChoiceList[], key: keyof Picked | keyof RulesState): ChoiceList {
  const list = lists.find((each) => each.key === key);
  if (!list) throw new Error(`Brawl has no choice "${key}"`);
  return list;
}

export function labelOf({ values }: ChoiceList, value: Value): string {
  return values.find((each) => each.value === value)?.label ?? "";
}

/** The value after or before this one, round and round. */
export function stepped({ values }: ChoiceList, value: Value, by: 1 | -1): Value {
  return values.at((values.findIndex((each) => each.value === value) + by) % values.length)?.value ?? value;
}

export function stepPick(room: Room, { seat, picks }: Seat, key: keyof Picked, by: 1 | -1): void {
  room.setPick(seat, { [key]: stepped(listOf(room.pickLists, key), picks[key], by) });
}

/** Whether this page chooses for a seat. */
export function isOurs(room: Room, { local, bot }: Seat): boolean {
  return local || (bot && room.leads);
}

export function tagOf({ seat, bot }: Seat): string {
  return bot ? "CPU" : `P${seat + 1}`;
}
