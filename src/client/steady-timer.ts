/** A quarter of a tick, so that inputs leave close to the start of theirs. */
const INTERVAL_MS = 4;

/**
 * Calls `beat` several times a tick, and returns a function that stops it. The beat comes from a worker,
 * since a hidden tab's own timers are slowed to one a second or less.
 */
export function steadyTimer(beat: () => void): () => void {
  // The worker waits to be asked again, so beats do not pile up behind a busy page.
  const source = `onmessage = () => setTimeout(() => postMessage(0), ${INTERVAL_MS});`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  let fallback: ReturnType<typeof setInterval> | undefined;
  worker.onmessage = () => {
    worker.postMessage(0);
    beat();
  };
  // A page whose content policy forbids such workers still plays while it is visible.
  worker.onerror = () => {
    fallback ??= setInterval(beat, INTERVAL_MS);
  };
  worker.postMessage(0);
  return () => {
    worker.terminate();
    clearInterval(fallback);
  };
}
