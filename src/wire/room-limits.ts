/** Limits that a request to join and the simulation must agree on. */

export const LONGEST_NAME = 24;
export const MOST_BALANCE_MS = 250;
export const LONGEST_CHOICE = 64;
/** For the codes that are made for people: no letter or digit is easily taken for another. */
export const ROOM_CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
