import {
  type BestTimes,
  buttonElement,
  element,
  setText,
  stopwatchText,
  type TimeList,
} from "trifulca/client";
import type { Level } from "../../rules/level/level.ts";
import type { Room } from "./room.ts";

/** What a level's card shows that the room does not know. */
export interface Catalogue {
  readonly levels: readonly Level[];
  thumbnail(level: Level): HTMLElement;
  bestTimes(board: string): Promise<BestTimes>;
}

const ABOUT = { race: "", tag: "A game of tag", roam: "A place to look around" };

function timesText({ ownTicks, top: [record] }: TimeList): [own: string, record: string] {
  return [
    ownTicks === undefined ? "No time yet" : `Best ${stopwatchText(ownTicks)}`,
    record ? `Record ${stopwatchText(record.ticks)} \u2068${record.names.join(", ")}\u2069` : "",
  ];
}

function card(room: Room, catalogue: Catalogue, level: Level, start: () => void): HTMLElement {
  const [own, record] = [element("small", "", ABOUT[level.mode]), element("small", "")];
  const isChosen = (): boolean => room.options.level === level.name;
  const root = buttonElement(
    "",
    () => (isChosen() ? start() : room.setOption({ level: level.name })),
    "blocks-level",
  );
  root.append(catalogue.thumbnail(level), element("b", "", level.title), own, record);
  let times: BestTimes | undefined;
  const showTimes = (): void => {
    if (!times) return;
    const isTeam = room.seats.filter(({ bot }) => !bot).length > 1;
    const [ownText, recordText] = timesText(isTeam ? times.team : times.alone);
    setText(own, isTeam ? `${ownText} in a team` : ownText);
    setText(record, recordText);
  };
  if (level.mode === "race") {
    void catalogue.bestTimes(level.name).then((found) => {
      times = found;
      showTimes();
    });
  }
  room.onChange(() => {
    Object.assign(root, { ariaPressed: String(isChosen()), disabled: !room.leads });
    showTimes();
  });
  root.autofocus = isChosen() && room.leads;
  return root;
}

/** A card for each level. Pressing the one that is already chosen calls `start`. */
export function levelSelect(room: Room, catalogue: Catalogue, start: () => void): HTMLElement {
  const cards = catalogue.levels.map((level) => card(room, catalogue, level, start));
  return Object.assign(element("div", "blocks-levels", ...cards), { role: "group", ariaLabel: "Levels" });
}
