/** A board that is named after a value of one of its game's options, such as a level, has that value's label and place. */
import { gameNamed } from "../games/catalogue.ts";

function valuesOf(game: string): { readonly value: unknown; readonly label: string }[] {
  return gameNamed(game)?.options.flatMap(({ values }) => values) ?? [];
}

export function boardLabel(game: string, board: string): string {
  return valuesOf(game).find(({ value }) => value === board)?.label ?? board;
}

/** For `sort`. Other boards come last, by name. */
export function boardOrder(game: string): (a: string, b: string) => number {
  const values = valuesOf(game).map(({ value }) => value);
  const placeOf = (board: string): number => (values.includes(board) ? values.indexOf(board) : values.length);
  return (a, b) => placeOf(a) - placeOf(b) || a.localeCompare(b, "en", { numeric: true });
}
