/** The content files that may be a game's picture on the site, each with its media type. The first wins. */
export const COVER_TYPES: ReadonlyMap<string, string> = new Map([
  ["cover.svg", "image/svg+xml"],
  ["cover.webp", "image/webp"],
  ["cover.png", "image/png"],
]);
