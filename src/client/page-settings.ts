import { MOST_BALANCE_MS } from "../wire/room-limits.ts";
import type { AdjustableConditions } from "./net-overlay.ts";
import { rememberedName } from "./storage.ts";

/** What a game's address asks for. docs/playing.md lists the parameters. */
export interface PageSettings {
  readonly room: string;
  readonly name: string;
  readonly bots: number;
  readonly quality: "basic" | "full";
  readonly watch: boolean;
  readonly offline: boolean;
  readonly link: "ws" | "rtc";
  readonly balanceMs: number | undefined;
  readonly showsNetwork: boolean;
  readonly conditions: AdjustableConditions;
}

/** With no letter or digit that is easily taken for another. */
const CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";

export function newRoomCode(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return Array.from(bytes, (byte) => CODE_ALPHABET[byte % CODE_ALPHABET.length]).join("");
}

export function readPageSettings(query: URLSearchParams): PageSettings {
  const number = (key: string, max: number): number => {
    const text = query.get(key)?.trim() || "0";
    if (Number(text) >= 0 && Number(text) <= max) return Number(text);
    throw new Error(`In the address, ${key} must be a number from 0 to ${max}, not "${text.slice(0, 20)}".`);
  };
  const isOn = (key: string): boolean => !["0", "false", null].includes(query.get(key));
  return {
    watch: isOn("watch"),
    offline: isOn("offline"),
    showsNetwork: isOn("net"),
    link: query.get("link") === "ws" ? "ws" : "rtc",
    balanceMs: query.has("balance") ? number("balance", MOST_BALANCE_MS) : undefined,
    room: (query.get("room")?.trim() || newRoomCode()).toUpperCase(),
    name: query.get("name")?.trim() || rememberedName().trim() || "Player",
    bots: number("bots", 4096),
    quality: query.get("quality") === "basic" ? "basic" : "full",
    conditions: {
      rttMs: number("rtt", 5000),
      jitterMs: number("jitter", 1000),
      loss: number("loss", 100) / 100,
    },
  };
}
