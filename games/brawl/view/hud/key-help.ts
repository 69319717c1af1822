/** Watches the engine's key help, which heads the screen early in a match, so that the camera can keep clear of it. */
export class KeyHelp {
  /** How far down the screen it reaches, in pixels, or 0 once it has faded. */
  bottom = 0;
  private readonly rows = document.getElementsByClassName("tf-keys");
  private toast: Element | undefined;
  private readonly observer = new ResizeObserver(() => {
    this.bottom = this.toast?.getBoundingClientRect().bottom ?? 0;
  });

  /** Call it once a frame. */
  follow(): void {
    const toast = this.rows[0]?.closest(".tf-hint") ?? undefined;
    if (toast === this.toast) return;
    this.toast = toast;
    this.release();
    if (!toast) return;
    this.observer.observe(toast);
    toast.addEventListener("animationend", () => this.release());
  }

  private release(): void {
    this.observer.disconnect();
    this.bottom = 0;
  }
}
