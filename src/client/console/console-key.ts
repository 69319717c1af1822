import type { Page } from "../page.ts";
import type { Console } from "./console.ts";

/** Makes the key left of 1 open the console, unless a control is bound to it or it is being typed. */
export function openConsoleByKey(page: Page): void {
  let loading: Promise<Console> | undefined;
  addEventListener("keydown", (event) => {
    if (
      event.code !== "Backquote" ||
      event.repeat ||
      event.defaultPrevented ||
      event.target instanceof HTMLInputElement
    )
      return;
    event.preventDefault();
    loading ??= import("./console.ts").then(({ Console }) => new Console(page));
    loading.then(
      (opened) => opened.toggle(),
      () => {
        loading = undefined;
      },
    );
  });
}
