/** Keeps the page's picture of the servers fresh, while it is signed in and in view. */
import { HISTORY_SECONDS, Overview } from "../../src/protocol/operator.ts";
import { messageOf } from "../../src/wire/message-of.ts";
import { Cell } from "../kit/cell.ts";
import { extendTraces, type Trace } from "./history.ts";
import { ask, token } from "./session.ts";

const ASK_EVERY_MS = 2000;
const TYPING_MS = 200;
/** Samples that are asked for again, in case one was taken while the last answer travelled. */
const OVERLAP_SECONDS = 5;

export interface Picture extends Overview {
  readonly atMs: number;
  readonly traces: readonly Trace[];
}

export const picture = new Cell<Picture | undefined>(undefined);
/** Why the picture is out of date. */
export const trouble = new Cell("");
export const search = new Cell("");
/** The id of the one node that is shown. */
export const focus = new Cell<string | undefined>(undefined);

let timer: ReturnType<typeof setTimeout> | undefined;
let asked = 0;

function refreshIn(waitMs: number): void {
  clearTimeout(timer);
  timer = setTimeout(refresh, waitMs);
}

export async function refresh(): Promise<void> {
  const turn = ++asked;
  clearTimeout(timer);
  if (!token.value) picture.value = undefined;
  if (!token.value || document.hidden) return;
  const before = picture.value;
  const seconds = Math.min(
    HISTORY_SECONDS,
    Math.abs(Date.now() - (before?.atMs ?? 0)) / 1000 + OVERLAP_SECONDS,
  );
  const query = new URLSearchParams({ seconds: String(seconds), search: search.value });
  if (focus.value) query.set("node", focus.value);
  const answer = await ask(`GET /overview?${query}`, Overview).catch(messageOf);
  if (turn !== asked) return;
  refreshIn(ASK_EVERY_MS);
  trouble.value = typeof answer === "string" ? answer : "";
  if (typeof answer === "string") return;
  const atMs = Date.now();
  picture.value = { ...answer, atMs, traces: extendTraces(before?.traces ?? [], answer.nodes, atMs) };
  if (!answer.nodes.some(({ id }) => id === focus.value)) focus.value = undefined;
}

export function watchServers(): void {
  token.watch(refresh);
  focus.watch(refresh);
  search.watch(() => refreshIn(TYPING_MS));
  document.addEventListener("visibilitychange", refresh);
  void refresh();
}
