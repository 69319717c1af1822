/** A value from a file, with nothing in it that a terminal would obey. */
export const plain = (text: string): string => text.replace(/\p{Cc}/gu, "\ufffd");
