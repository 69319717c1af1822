import type { LanServer, Nearby } from "../../src/protocol/links.ts";

const REFRESH_MS = 2000;

/** Keeps asking for the nearby servers, unless this one is on no local network. Returns the way to stop. */
export function watchNearby(ask: () => Promise<Nearby>, show: (servers: LanServer[]) => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isStopped = false;
  let isOnNetwork = false;
  const refresh = async (): Promise<void> => {
    const answer = await ask().catch(() => undefined);
    if (isStopped) return;
    // A server that does not answer may only be starting again.
    if (answer) isOnNetwork = answer.url !== undefined;
    show(answer?.servers ?? []);
    if (isOnNetwork) timer = setTimeout(refresh, REFRESH_MS);
  };
  void refresh();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
