import unhomoglyph from "unhomoglyph";
import { UNSEEN } from "../../protocol/names.ts";

/** Through upper case, so that ß meets SS and ς meets σ. */
const foldCase = (text: string): string => text.toLowerCase().toUpperCase().toLowerCase().normalize("NFKD");
/** Unicode's table of confusable characters. */
const foldLooks = (text: string): string => unhomoglyph(text).normalize("NFKD").replace(UNSEEN, "");

/**
 * Two names are the same if they share either key. One key would not do, since looks depend on case:
 * Greek ν passes for v, and its capital for N, yet Nera and Vera are different people.
 */
export function nameKeys(name: string): { case_key: string; look_key: string } {
  const plain = name.normalize("NFKD").replace(UNSEEN, "");
  // Compatibility forms can hide a likeness: Greek ϲ looks like c, and decomposes to ς.
  const looks = foldLooks(foldLooks(name.normalize("NFD")));
  return { case_key: foldCase(foldLooks(foldCase(plain))), look_key: foldLooks(foldCase(looks)) };
}
