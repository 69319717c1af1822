import { h, render } from "preact";
import { defineWorkbench } from "trifulca/client";
import game from "../rules/index.ts";
import { App } from "./app.tsx";
import "./workbench.css";

export default defineWorkbench(game, async (context) => {
  // A maker has most likely come for a fighter of their own.
  const ids = [...context.content.fighters.keys()];
  const drafts = await Promise.allSettled(ids.map((id) => context.draft(`fighters/${id}/fighter.json`)));
  const first = ids[drafts.findIndex((draft) => draft.status === "fulfilled" && draft.value.isWritable)];
  /** For each folder, how often its art has been saved. */
  const artSaves = new Map<string, number>();
  const draw = (): void => render(h(App, { context, artSaves, first }), context.container);
  draw();
  return {
    refresh(paths) {
      for (const path of paths.filter((path) => !/\.lua$|\/fighter\.json$/.test(path))) {
        const folder = path.split("/", 2).join("/");
        artSaves.set(folder, (artSaves.get(folder) ?? 0) + 1);
      }
      draw();
    },
  };
});
