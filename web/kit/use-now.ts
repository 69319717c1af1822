import { useEffect, useState } from "preact/hooks";

/** `Date.now()`, and the component is drawn again every second for as long as `running`. */
export function useNow(running = true): number {
  const [, tick] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => tick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [running]);
  return Date.now();
}
