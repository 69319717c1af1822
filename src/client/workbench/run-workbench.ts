import { DiskFile, draftPath } from "../../protocol/edits.ts";
import type { Chosen } from "../../sim/choice-form.ts";
import type { LoadedGame } from "../../sim/game.ts";
import { Simulation } from "../../sim/simulation.ts";
import type { Fields } from "../../wire/field.ts";
import { messageOf } from "../../wire/message-of.ts";
import { call, fetchGameInfo } from "../api.ts";
import { element } from "../dom.ts";
import { followEdits } from "../live-edits.ts";
import { PageContent } from "../page-content.ts";
import { type Disk, JsonDraft } from "./json-draft.ts";
import type { Rehearsal, Workbench } from "./workbench.ts";

function diskFor(game: string, path: string): Disk {
  const url = new URL(draftPath(game, path), location.origin);
  return {
    read: () => call(url, DiskFile),
    write(request) {
      // It is read each time, since pasting the address of a new run changes it with no reload.
      const token = new URLSearchParams(location.hash.slice(1)).get("token");
      const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
      return call(url, DiskFile, { method: "PUT", headers, body: JSON.stringify(request) });
    },
  };
}

function rehearse(loaded: LoadedGame, options: Chosen, picks: readonly Chosen[]): Rehearsal<Fields, unknown> {
  const simulation = new Simulation(loaded);
  simulation.start([1, 0], options);
  simulation.step(
    picks.map((picked, seat) => ({
      type: "join",
      seat,
      name: `Player ${seat + 1}`,
      bot: false,
      picks: simulation.forms.picks.parse(picked),
    })),
  );
  return { world: simulation.world, step: () => simulation.step([]) };
}

async function open({ game, open }: Workbench, container: HTMLElement): Promise<void> {
  const content = new PageContent(game, await fetchGameInfo(location.origin, game.name));
  await content.load(content.info);
  const drafts = new Map<string, JsonDraft>();
  const opened = await open({
    container,
    assets: content.assets,
    get content() {
      return content.parts.loaded.content;
    },
    async draft(path) {
      const disk = diskFor(game.name, path);
      const fresh = drafts.get(path) ?? new JsonDraft(path, disk, await disk.read());
      const draft = drafts.get(path) ?? fresh;
      drafts.set(path, draft);
      return draft;
    },
    rehearse: (options, picks) => rehearse(content.parts.loaded, options, picks),
  });
  addEventListener("beforeunload", (event) => {
    if ([...drafts.values()].some(({ isDirty }) => isDirty)) event.preventDefault();
  });
  followEdits(content, {
    follows: () => true,
    async take(paths) {
      opened.refresh(paths);
      return true;
    },
    // A file that has gone is reported when it is saved.
    onNews: () => void Promise.allSettled([...drafts.values()].map((draft) => draft.lookAgain())),
  });
}

/** Takes over the page with a game's workbench. A failure is shown on it. */
export async function runWorkbench(workbench: Workbench): Promise<void> {
  const container = document.body.appendChild(element("div", ""));
  container.style.cssText = "position: fixed; inset: 0";
  await open(workbench, container).catch((error: unknown) => {
    console.error(error);
    container.replaceChildren(Object.assign(element("pre", "", messageOf(error)), { role: "alert" }));
  });
}
