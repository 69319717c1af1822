/** Follows a press of the main button until it is let go. `onMove` also gets how far it has come, in pixels. */
export function drag(
  press: PointerEvent,
  onMove: (event: PointerEvent, right: number, down: number) => void,
): void {
  if (press.button !== 0) return;
  press.stopPropagation();
  const ended = new AbortController();
  const { signal } = ended;
  let hasMoved = false;
  const move = (event: PointerEvent): void => {
    const [right, down] = [event.clientX - press.clientX, event.clientY - press.clientY];
    // A click that wobbles only selects.
    hasMoved ||= Math.hypot(right, down) > 2;
    if (hasMoved) onMove(event, right, down);
  };
  addEventListener("pointermove", move, { signal });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => ended.abort(), { signal });
}
