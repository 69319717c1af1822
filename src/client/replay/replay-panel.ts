import { addStyle, buttonElement, element, setText } from "../dom.ts";
import { settingsPanel } from "../menus/settings-panel.ts";
import type { Panel } from "../menus/shell.ts";
import { statusLine } from "../menus/widgets.ts";
import type { Frame } from "../view.ts";
import { replayBar } from "./bar.ts";
import { cardContents, headlineOf, notesOf } from "./card.ts";
import { JUMP_TICKS, listenToKeys } from "./keys.ts";
import { pickFile } from "./pick-file.ts";
import { REPLAY_STYLE } from "./replay-style.ts";
import type { Screening } from "./screening.ts";

export interface ReplayPanel extends Panel {
  readonly showsCard: boolean;
  /** The part of the view that the card leaves free. */
  uncovered(): Frame["uncovered"];
}

addStyle(REPLAY_STYLE);

/** All that the engine shows around a replay. The card opens by itself at the end, so as not to give the result away. */
export function replayPanel(screening: Screening): ReplayPanel {
  const { playback, cast, page } = screening;
  const card = Object.assign(element("section", "tf-panel tf-results"), {
    hidden: true,
    ariaLabel: "Result",
  });
  const notice = statusLine("tf-toast tf-hint");
  const announcer = statusLine("tf-unseen");
  const bar = replayBar(screening, () => {
    card.hidden = !card.hidden;
  });
  const root = element("div", "tf-replay", bar.root, element("div", "tf-stage", notice, card), announcer);
  const listening = new AbortController();
  let shown: { members?: unknown; gone?: number; isAtEnd?: boolean } | undefined;

  return {
    root,
    get showsCard() {
      return !card.hidden;
    },
    uncovered() {
      const { clientWidth: width, clientHeight: height } = page.parts.shell.container;
      if (card.hidden) return { width, height };
      return innerWidth > innerHeight
        ? { width: card.offsetLeft, height }
        : { width, height: card.offsetTop };
    },
    update() {
      const { isAtEnd } = screening;
      const { members } = cast;
      const gone = playback.gone.size;
      if (!shown) listenToKeys(screening, listening.signal);
      if (isAtEnd !== shown?.isAtEnd) {
        card.hidden = !isAtEnd;
        setText(announcer, isAtEnd ? `End of the replay. ${headlineOf(playback.replay.ending)}.` : "");
      }
      if (gone !== shown?.gone) {
        setText(notice, notesOf(screening).join(" "));
        for (const fade of notice.getAnimations()) fade.currentTime = 0;
      }
      if (members !== shown?.members || gone !== shown.gone) card.replaceChildren(...cardContents(screening));
      bar.update(!card.hidden);
      shown = { members, gone, isAtEnd };
    },
    /** A gamepad moves among the controls as in any menu. The keys that would play the game do nothing. */
    press({ device, action, plays }) {
      const isSeek = document.activeElement === bar.slider && (action === "left" || action === "right");
      if (typeof device !== "number") return plays && action !== "confirm";
      if (isSeek) screening.seek(screening.tick + (action === "left" ? -JUMP_TICKS : JUMP_TICKS));
      return isSeek;
    },
    close: () => listening.abort(),
  };
}

const KEY_HELP = [
  [["Space"], "Play or pause"],
  [["←", "→"], "Five seconds"],
  [["↑", "↓"], "Speed"],
  [[",", "."], "Step"],
] as const;

/** What Escape opens during a replay. */
export function replayMenu({ page }: Screening): Panel {
  const { shell } = page.parts;
  const keys = KEY_HELP.map(([caps, label]) =>
    element("span", "", ...caps.map((cap) => element("kbd", "", cap)), ` ${label}`),
  );
  return {
    root: element(
      "section",
      "tf-panel tf-narrow",
      element("h1", "", "Replay"),
      element(
        "div",
        "tf-column",
        buttonElement("Resume", () => shell.back(), "tf-main tf-quiet"),
        buttonElement("Settings", () => shell.open(settingsPanel(page.parts))),
        buttonElement("Open a replay", () => pickFile((file) => page.watch(file))),
        buttonElement("Title screen", () => page.leave()),
      ),
      !page.parts.devices.prefersTouch && element("div", "tf-keys", ...keys),
    ),
  };
}
