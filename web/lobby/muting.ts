/** Whom this browser does not want to hear from, by name. A game's page reads the same list. */
import * as z from "zod/mini";
import { keep, kept } from "../../src/client/storage.ts";
import { Cell } from "../kit/cell.ts";

const read = (): string[] => z.array(z.string()).safeParse(kept("localStorage", "muted")).data ?? [];

export const muted = new Cell<readonly string[]>(read());

for (const event of ["storage", "pageshow"]) {
  addEventListener(event, () => {
    muted.value = read();
  });
}

export function setMuted(name: string, isMuted: boolean): void {
  const others = muted.value.filter((other) => other !== name);
  muted.value = isMuted ? [...others, name] : others;
  keep("localStorage", "muted", muted.value);
}
