/** Under `trifulca dev`: brings each save into the page, and shows why one was refused. Other pages never fetch this. */
import { EDITS_PATH, EditNews } from "../protocol/edits.ts";
import type { GameInfo } from "../protocol/join.ts";
import { messageOf } from "../wire/message-of.ts";
import { fetchGameInfo } from "./api.ts";
import { element } from "./dom.ts";
import type { Page } from "./page.ts";
import { hashOf, type PageContent } from "./page-content.ts";

const RETRY_MS = 1000;
const STYLE = `position: fixed; z-index: 30; inset: auto 8px 8px; max-height: 50vh; margin: 0; padding: 12px 16px; overflow: auto; white-space: pre-wrap;
  font: 13px/1.45 ui-monospace, monospace; color: #ffe3e3; background: #3a0d14f2; border-left: 4px solid #ff6b6b; border-radius: 6px`;

function changedPaths(before: GameInfo, after: GameInfo): string[] {
  return [...new Set([...before.content, ...after.content])].filter(
    (path) => hashOf(before, path) !== hashOf(after, path),
  );
}

/** What a page does about a save. */
export interface Follower {
  /** Whether it can take new content at all. If not, the page reloads. */
  follows(): boolean;
  /** The content has been loaded anew, with these files changed. If it resolves to false, the page reloads. */
  take(paths: readonly string[]): Promise<boolean>;
  /** Hears of every save, refused or not. */
  onNews?(): void;
}

async function takeContent(follower: Follower, content: PageContent): Promise<void> {
  const before = content.info;
  const info = await fetchGameInfo(location.origin, before.name);
  if (info.version === before.version) return;
  if (info.build !== before.build) return location.reload();
  await content.load(info);
  if (!(await follower.take(changedPaths(before, info)))) location.reload();
}

export function followEdits(content: PageContent, follower: Follower): void {
  const notice = Object.assign(element("pre", ""), { role: "alert", hidden: true });
  notice.style.cssText = STYLE;
  document.body.append(notice);
  const show = (problem: string | undefined): void => {
    notice.hidden = problem === undefined;
    notice.textContent = problem ? `${problem}\n\nThe last good version is still running.` : "";
  };
  let work = Promise.resolve();
  const hear = ({ game, version, build, problem }: EditNews): void => {
    const { info } = content;
    if (game !== info.name) return;
    show(problem);
    follower.onNews?.();
    if (build === info.build && version === info.version) return;
    if (build !== info.build || !follower.follows()) location.reload();
    else
      work = work
        .then(() => takeContent(follower, content))
        .catch((error: unknown) => show(messageOf(error)));
  };
  const connect = (): void => {
    const socket = new WebSocket(new URL(EDITS_PATH, location.href).href.replace(/^http/, "ws"));
    socket.addEventListener("message", ({ data }) => hear(EditNews.parse(JSON.parse(data))));
    socket.addEventListener("close", () => setTimeout(connect, RETRY_MS));
  };
  connect();
}

/** `page` is undefined where the game failed to load, which the next save may mend. */
export function followEditsInPlay(content: PageContent, page: Page | undefined): void {
  followEdits(content, {
    follows: () => page?.parts.renderer.refresh !== undefined && !page.isBroken,
    async take(paths) {
      if (!(await page?.parts.renderer.refresh?.(paths))) return false;
      await page?.rejoin(content.parts);
      return true;
    },
  });
}
