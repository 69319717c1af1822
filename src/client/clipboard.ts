import { element } from "./dom.ts";

/** Resolves to whether it worked. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A plain-http page on a local network has no clipboard object.
    const focused = document.activeElement;
    const field = document.body.appendChild(element("textarea", "", text));
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}
