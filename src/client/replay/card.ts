import type { Ending } from "../../sync/replay/contents.ts";
import { timeText } from "../../sync/replay/time-text.ts";
import { element } from "../dom.ts";
import { headline } from "../menus/headline.ts";
import type { CastMember } from "./cast.ts";
import type { Screening } from "./screening.ts";

type Player = Pick<CastMember, "seat" | "name"> & Partial<Ending["players"][number]>;

export function headlineOf(ending: Ending | undefined): string {
  if (!ending?.finished) return ending ? "Not played to the end" : "No result was recorded";
  return headline(
    ending.players.filter(({ outcome }) => outcome === "win"),
    ending,
  );
}

/** What is amiss with the replay, if anything. */
export function notesOf({ playback, page }: Screening): string[] {
  const { replay, gone } = playback;
  const { title } = page.parts.view.game;
  const end = timeText(replay.lastTick);
  const notes = [
    replay.damage && `${replay.damage.message} It plays as far as ${end}.`,
    replay.ending?.stopped && `The match went on, but its recording reached the limit at ${end}.`,
    gone.size > 0 && `${title} has changed since, and no longer has: ${[...gone].join(", ")}.`,
  ];
  return notes.filter((note) => typeof note === "string");
}

function row(
  { seat, name, place, forfeited }: Player,
  members: readonly CastMember[],
  together = false,
): HTMLElement {
  const member = members.find((each) => each.seat === seat && each.name === name);
  const made = element(
    "li",
    "",
    place !== undefined && !together && element("span", "tf-place", String(place)),
    element("b", "", element("bdi", "", name)),
    element("small", "", forfeited ? (together ? "Left early" : "Forfeited") : (member?.summary ?? "")),
  );
  made.style.setProperty("--seat", member?.colour ?? "var(--line)");
  return made;
}

/** The inside of the card that says who played, and how it ended. */
export function cardContents(screening: Screening): HTMLElement[] {
  const { header, ending } = screening.playback.replay;
  const { members } = screening.cast;
  const when = new Date(header.startedAtMs).toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const players: readonly Player[] = ending?.players.length ? ending.players : members;
  return [
    element("p", "tf-kicker", `${screening.page.parts.view.game.title} · ${when}`),
    element("h1", "", headlineOf(ending)),
    element("ol", "tf-seats", ...players.map((player) => row(player, members, ending?.together))),
    ...notesOf(screening).map((note) => element("p", "", note)),
  ];
}
