import type { Some } from "../../protocol/operator.ts";

const folded = (text: string): string => text.normalize("NFKC").toLowerCase();

/** The first `most` of the items that have `search` in one of their words, in any case. */
export function searchAmong<T>(
  items: readonly T[],
  wordsOf: (item: T) => readonly (string | null | undefined)[],
  { search, most }: { readonly search: string; readonly most: number },
): Some<T> {
  const wanted = folded(search).trim();
  const found = wanted ? items.filter((item) => folded(wordsOf(item).join("\n")).includes(wanted)) : items;
  return { total: found.length, first: found.slice(0, most) };
}
