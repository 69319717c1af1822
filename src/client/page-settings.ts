import { MOST_BALANCE_MS, ROOM_CODE_ALPHABET } from "../wire/room-limits.ts";
import { MOST_PAGE_SEATS } from "./input/local-seats.ts";
import type { AdjustableConditions } from "./net-overlay.ts";
import type { Preset } from "./view.ts";

/** What a game's address asks for. docs/playing.md lists the parameters. */
export interface PageSettings {
  /** With none, and not `offline`, the page shows its title. */
  readonly room: string | undefined;
  /** The id of a match to watch, in place of any room. */
  readonly replay: string | undefined;
  readonly gather: boolean;
  readonly seats: number;
  readonly options: Readonly<Record<string, string>>;
  /** Each value is a list, to be dealt round the seats. */
  readonly picks: Readonly<Record<string, string>>;
  readonly botPicks: Readonly<Record<string, string>>;
  readonly name: string | undefined;
  readonly bots: number;
  readonly quality: "basic" | "full" | undefined;
  readonly watch: boolean;
  readonly offline: boolean;
  readonly link: "ws" | "rtc";
  readonly balanceMs: number | undefined;
  readonly showsNetwork: boolean;
  readonly conditions: AdjustableConditions;
}

function newRoomCode(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return Array.from(bytes, (byte) => ROOM_CODE_ALPHABET[byte % ROOM_CODE_ALPHABET.length]).join("");
}

export function readPageSettings(query: URLSearchParams): PageSettings {
  const number = (key: string, max: number): number => {
    const text = query.get(key)?.trim() || "0";
    if (Number(text) >= 0 && Number(text) <= max) return Number(text);
    throw new Error(`In the address, ${key} must be a number from 0 to ${max}, not "${text.slice(0, 20)}".`);
  };
  const isOn = (key: string): boolean => !["0", "false", null].includes(query.get(key));
  const under = (prefix: string): Record<string, string> =>
    Object.fromEntries(
      [...query].flatMap(([key, value]) =>
        key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : [],
      ),
    );
  return {
    replay: query.get("replay")?.trim() || undefined,
    gather: isOn("setup"),
    seats: Math.max(1, Math.floor(number("seats", MOST_PAGE_SEATS))),
    options: under("set."),
    picks: under("pick."),
    botPicks: under("botpick."),
    watch: isOn("watch"),
    offline: isOn("offline"),
    showsNetwork: isOn("net"),
    link: query.get("link") === "ws" ? "ws" : "rtc",
    balanceMs: query.has("balance") ? number("balance", MOST_BALANCE_MS) : undefined,
    room: query.get("room")?.trim().toUpperCase() || undefined,
    name: query.get("name")?.trim() || undefined,
    bots: number("bots", 4096),
    quality: (["basic", "full"] as const).find((quality) => quality === query.get("quality")),
    conditions: {
      rttMs: number("rtt", 5000),
      jitterMs: number("jitter", 1000),
      loss: number("loss", 100) / 100,
    },
  };
}

/** The address of the title screen: `query` without what leads into a room. */
export function titleQuery(query: URLSearchParams): URLSearchParams {
  const ofRoom = /^(room|replay|offline|setup|watch|seats|bots|(set|pick|botpick)\..*)$/;
  return new URLSearchParams([...query].filter(([key]) => !ofRoom.test(key)));
}

/** The address that opens a room as `preset` describes it. What the title's own address chose is kept otherwise. */
export function presetQuery(query: URLSearchParams, preset: Omit<Preset, "label">): URLSearchParams {
  const next = new URLSearchParams(query);
  if (preset.offline) next.set("offline", "1");
  else next.set("room", newRoomCode());
  if (!preset.instant) next.set("setup", "1");
  if (preset.seats) next.set("seats", String(preset.seats));
  if (preset.bots) next.set("bots", String(preset.bots));
  const chosen = { set: preset.options, pick: preset.picks, botpick: preset.botPicks };
  for (const [prefix, values = {}] of Object.entries(chosen)) {
    for (const [key, value] of Object.entries(values)) next.set(`${prefix}.${key}`, String(value));
  }
  return next;
}
