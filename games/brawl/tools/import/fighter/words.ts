/** `mixamorig:LeftUpLeg` gives "left up leg", and `Armature|1H_Attack|BaseLayer` gives "1 h attack". */
export function wordsOf(name: string): string {
  return name
    .replace(/\|[^|]*layer[ \d.]*$/i, "")
    .replace(/^.*[|:](?=.)/, "")
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|(?<=\d)(?=\p{L})|(?<=\p{L})(?=\d)/gu, " ")
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim()
    .toLowerCase();
}

/** 1 for a name that says left, −1 for right, and else 0. */
export function sideOf(name: string): number {
  const words = wordsOf(name);
  return Number(/\b(l|left)\b|左/.test(words)) - Number(/\b(r|right)\b|右/.test(words));
}

export const GEAR =
  /\b(\w*sword|shield|axe|dagger|knife|staff|wand|\w*bow|spear|mace|hammer|blade|katana|gun|rifle|pistol|weapon|\w*book|mug|\w*bomb|throwable)\b/;

export const quoted = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(", ");
