import type { Stage } from "../../rules/index.ts";
import { div, onChange } from "./elements.ts";

/** Announces a stage by name over the whole picture, and fades to show it. */
export class Curtain {
  private readonly name = div("brawl-curtain-name");
  private readonly description = div("brawl-curtain-description");
  readonly root = div("brawl-curtain", this.name, this.description);

  /** No stage lifts it. */
  readonly show = onChange<Stage | undefined>((stage) => {
    this.root.classList.toggle("brawl-drawn", stage !== undefined);
    if (!stage) return;
    this.name.textContent = stage.name;
    this.description.textContent = stage.description;
  });
}
