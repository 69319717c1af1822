/** Limits that a request to join and the simulation must agree on. */

export const LONGEST_NAME = 24;
export const MOST_BALANCE_MS = 250;
export const LONGEST_CHOICE = 64;
