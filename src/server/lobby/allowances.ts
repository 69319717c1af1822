import { CHAT_RATE, CHAT_TOO_FAST, TYPING_EVERY_MS } from "../../protocol/chat.ts";
import type { LobbyRequest } from "../../protocol/lobby.ts";
import { RateLimit } from "../../room/rate-limit.ts";
import { overLimit } from "../limits/refusals.ts";

interface Rate {
  readonly perSecond: number;
  readonly burst: number;
  readonly error: string;
}

/** The requests that reach other people or open a room. */
const RATES: Partial<Record<LobbyRequest["type"], Rate>> = {
  chat: { ...CHAT_RATE, error: CHAT_TOO_FAST },
  typing: { perSecond: 2000 / TYPING_EVERY_MS, burst: 3, error: CHAT_TOO_FAST },
  invite: { perSecond: 0.2, burst: 10, error: "You are inviting too fast. Wait a moment." },
  search: { perSecond: 0.5, burst: 10, error: "You are searching too often. Wait a moment." },
  createRoom: { perSecond: 0.2, burst: 5, error: "You are opening rooms too fast. Wait a moment." },
};
/** More lines than this nobody could read. */
const WHOLE_CHAT = { perSecond: 20, burst: 100 } as const;

/** How often each user may ask for what. It goes by user, so that more tabs or a new socket gain nothing. */
export class Allowances {
  private readonly users = new Map<string, Map<Rate, RateLimit>>();
  private readonly wholeChat = new RateLimit(WHOLE_CHAT.perSecond, WHOLE_CHAT.burst);

  /** Counts a request, and throws if it is one too many. */
  spend(userId: string, type: LobbyRequest["type"]): void {
    const rate = RATES[type];
    if (!rate) return;
    const nowMs = performance.now();
    const limits = this.users.get(userId) ?? new Map<Rate, RateLimit>();
    const limit = limits.get(rate) ?? new RateLimit(rate.perSecond, rate.burst);
    this.users.set(userId, limits.set(rate, limit));
    if (!limit.allows(nowMs)) throw overLimit("lobby_rate", 429, rate.error);
    if (type === "chat" && !this.wholeChat.allows(nowMs))
      throw overLimit("lobby_rate", 429, "The chat is very busy. Try again in a moment.");
  }

  /** Forgets each user whose allowances are whole again. */
  sweep(): void {
    const nowMs = performance.now();
    for (const [id, limits] of this.users) {
      if ([...limits.values()].every((limit) => limit.isWhole(nowMs))) this.users.delete(id);
    }
  }
}
