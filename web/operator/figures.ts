/** Measurements as the operator's page writes them. */

const UNITS = ["B", "kB", "MB", "GB", "TB"];

export function figure(value: number): string {
  return value.toLocaleString(
    "en",
    value < 1000
      ? { maximumSignificantDigits: 3, maximumFractionDigits: 2, roundingPriority: "lessPrecision" }
      : { maximumFractionDigits: 0 },
  );
}

export function bytes(count: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(1, count)) / 3));
  return `${figure(count / 1000 ** power)} ${UNITS[power]}`;
}

export function percent(share: number): string {
  return `${(share * 100).toLocaleString("en", { maximumFractionDigits: share < 0.1 ? 1 : 0 })}%`;
}

/** In its largest unit, such as `3 h`. */
export function span(seconds: number): string {
  if (seconds < 90) return `${Math.max(0, Math.round(seconds))} s`;
  if (seconds < 3570) return `${Math.round(seconds / 60)} min`;
  return seconds < 47.5 * 3600 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}
