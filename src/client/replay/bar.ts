import { TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import { timeText } from "../../sync/replay/time-text.ts";
import { buttonElement, element, setText } from "../dom.ts";
import type { CastMember } from "./cast.ts";
import { type IconName, icon } from "./icons.ts";
import type { Screening } from "./screening.ts";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const SPEED_NAMES: Readonly<Record<number, string>> = { 0.25: "¼", 0.5: "½" };

export interface Bar {
  readonly root: HTMLElement;
  readonly slider: HTMLInputElement;
  update(showsCard: boolean): void;
}

function setAttribute(target: Element, name: string, value: string): void {
  if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

function setLook(target: HTMLElement, name: IconName, label: string, key?: string): void {
  if (target.ariaLabel === label) return;
  Object.assign(target, { ariaLabel: label, title: key ? `${label} (${key})` : label });
  target.replaceChildren(icon(name));
}

function iconButton(name: IconName, label: string, onClick: () => void, key?: string): HTMLButtonElement {
  const made = buttonElement("", onClick, "tf-icon tf-quiet");
  setLook(made, name, label, key);
  return made;
}

function spoken(tick: number): string {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  const counted = (count: number, unit: string): string => `${count} ${unit}${count === 1 ? "" : "s"}`;
  const minutes = seconds >= 60 ? `${counted(Math.floor(seconds / 60), "minute")} ` : "";
  return minutes + counted(seconds % 60, "second");
}

function seekSlider(screening: Screening): HTMLInputElement {
  const { startTick: min, endTick: max } = screening.playback;
  const slider = Object.assign(element("input", "tf-seek"), { type: "range", min, max, ariaLabel: "Time" });
  slider.addEventListener("input", () => screening.seek(slider.valueAsNumber));
  slider.addEventListener("pointerdown", () => {
    const held = new AbortController();
    const release = (): void => {
      screening.scrubbing = false;
      held.abort();
    };
    screening.scrubbing = true;
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, release, { signal: held.signal });
  });
  return slider;
}

function chip({ name, colour }: CastMember): HTMLElement {
  const made = element("li", "", element("bdi", "", name));
  made.style.setProperty("--seat", colour);
  return made;
}

/** The controls beneath a replay. */
export function replayBar(screening: Screening, toggleCard: () => void): Bar {
  const { playback, cast } = screening;
  const { endTick, startTick } = playback;
  const play = buttonElement("", () => screening.togglePlay(), "tf-icon tf-main tf-quiet");
  const slider = seekSlider(screening);
  const now = element("b", "");
  const clock = Object.assign(element("span", "tf-clock", now, ` / ${timeText(endTick)}`), {
    ariaHidden: "true",
  });
  const speeds = SPEEDS.map((speed) => element("option", "", `${SPEED_NAMES[speed] ?? speed}×`));
  const speed = Object.assign(element("select", "", ...speeds), { ariaLabel: "Speed", title: "Speed (↑ ↓)" });
  speed.addEventListener("change", () => {
    playback.speed = SPEEDS[speed.selectedIndex] ?? 1;
  });
  const skip = iconButton("skip", "Skip waits", () => {
    playback.skipsWaits = !playback.skipsWaits;
  });
  skip.append(element("span", "", "Skip waits"));
  const players = iconButton("players", "Players and result", toggleCard);
  const names = Object.assign(element("ul", "tf-cast"), { ariaLabel: "Playing" });
  const root = element(
    "section",
    "tf-bar",
    element("div", "tf-timeline", slider, clock),
    element(
      "div",
      "tf-transport",
      play,
      iconButton("back", "Step back", () => screening.step(-1), "comma"),
      iconButton("forward", "Step forward", () => screening.step(1), "full stop"),
      speed,
      playback.replay.header.turnBased && skip,
    ),
    names,
    element(
      "div",
      "tf-extras",
      players,
      iconButton("download", "Download", () => screening.download()),
      iconButton("lobby", "Back to the lobby", () => location.assign("/")),
    ),
  );
  root.ariaLabel = "Replay controls";

  let shown: { members?: unknown; tick?: number; speed?: number } = {};
  return {
    root,
    slider,
    update(showsCard) {
      const { members } = cast;
      const { paused } = playback;
      const tick = Math.floor(screening.tick);
      if (screening.isAtEnd) setLook(play, "again", "Watch again", "Space");
      else setLook(play, paused ? "play" : "pause", paused ? "Play" : "Pause", "Space");
      setAttribute(skip, "aria-pressed", String(playback.skipsWaits));
      setAttribute(players, "aria-expanded", String(showsCard));
      if (members !== shown.members) names.replaceChildren(...members.map(chip));
      if (playback.speed !== shown.speed) speed.selectedIndex = SPEEDS.indexOf(playback.speed);
      if (tick !== shown.tick) {
        slider.valueAsNumber = tick;
        slider.style.setProperty("--played", String((tick - startTick) / (endTick - startTick || 1)));
        setText(now, timeText(tick));
      }
      // A screen reader says each change of the focused slider, so mere playing makes none.
      const isJump = Math.abs(tick - (shown.tick ?? 0)) >= TICKS_PER_SECOND;
      if (document.activeElement !== slider || paused || isJump) {
        setAttribute(slider, "aria-valuetext", `${spoken(tick)} of ${spoken(endTick)}`);
      }
      shown = { members, tick, speed: playback.speed };
    },
  };
}
