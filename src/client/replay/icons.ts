/** Strokes on a grid of 24. Those that are closed are also filled. */
const PATHS = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M7.5 6h2v12h-2zM14.5 6h2v12h-2z",
  again: "M5.5 9A7.2 7.2 0 1 1 5 13.5M5 4.5V9.5h5",
  back: "M7 7v10M17 7.5v9l-6.5-4.5z",
  forward: "M17 7v10M7 7.5v9l6.5-4.5z",
  skip: "M4.5 8v8l6-4zM13.5 8v8l6-4z",
  players:
    "M9 11a3 3 0 1 0-.01 0M3.5 19a5.5 5 0 0 1 11 0M15.5 5.2a3 3 0 0 1 0 5.6M17.5 14.6a5.5 5 0 0 1 3 4.4",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  lobby: "M4 11.5l8-7 8 7M6.5 10v9.5h11V10",
} as const;

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  const path = svg.appendChild(document.createElementNS(namespace, "path"));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name]);
  path.setAttribute("fill", PATHS[name].endsWith("z") ? "currentColor" : "none");
  return svg;
}
