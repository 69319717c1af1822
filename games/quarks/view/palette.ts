/** Blue and orange, which stay apart under the common kinds of colour blindness. Their shapes differ too. */
export const COLOURS = ["#4cc9ff", "#ff8a4c"] as const;

export const colourOf = (seat: number): string => COLOURS[seat === 0 ? 0 : 1];

/** A seat's colour, with an opacity from 0 to 1. */
export function tint(seat: number, opacity: number): string {
  const byte = Math.round(255 * Math.max(0, Math.min(1, opacity)));
  return colourOf(seat) + byte.toString(16).padStart(2, "0");
}

export const FONT = 'ui-rounded, "SF Pro Rounded", system-ui, sans-serif';
