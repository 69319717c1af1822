import { useLayoutEffect } from "preact/hooks";

/** Runs an action by its key, such as `ArrowLeft` or `Ctrl+z`. Ctrl stands for ⌘ too, and only those work in a field. */
export function useKeys(actions: Readonly<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { key, ctrlKey, metaKey, shiftKey, altKey, target } = event;
      const isCommand = ctrlKey || metaKey;
      const isInField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
      const pressesButton =
        key === " " && target instanceof HTMLButtonElement && !target.closest(".moves, .lanes");
      const action = actions[isCommand ? `Ctrl+${shiftKey ? "Shift+" : ""}${key.toLowerCase()}` : key];
      if (!action || altKey || pressesButton || (isInField && !isCommand)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
