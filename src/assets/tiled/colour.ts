/** Tiled writes `#AARRGGBB` or `#RRGGBB`, sometimes without the sign. Anything else gives undefined. */
export function cssColour(tiledColour: unknown): string | undefined {
  const [, alpha = "ff", rest] =
    /^#?([\da-f]{2})?([\da-f]{6})$/.exec(String(tiledColour).toLowerCase()) ?? [];
  return rest && `#${rest}${alpha === "ff" ? "" : alpha}`;
}

/** Red, green, blue and alpha of what `cssColour` returned, from 0 to 255. */
export function channelsOf(colour: string): number[] {
  return [1, 3, 5, 7].map((at) => Number.parseInt(colour.slice(at, at + 2) || "ff", 16));
}

/** One tint over another. */
export function multiplyColours(a: string | undefined, b: string | undefined): string | undefined {
  if (a === undefined || b === undefined) return a ?? b;
  const others = channelsOf(b);
  const [red, green, blue, alpha] = channelsOf(a).map((channel, index) =>
    Math.round((channel * (others[index] ?? 255)) / 255)
      .toString(16)
      .padStart(2, "0"),
  );
  return cssColour(`${alpha}${red}${green}${blue}`);
}
