/** A value from a file, with nothing in it that a terminal would obey. */
export const plain = (text: string): string => text.replace(/\p{Cc}/gu, "\ufffd");

/** The same for a message, which keeps its lines. */
export const plainLines = (text: string): string => text.split("\n").map(plain).join("\n");
