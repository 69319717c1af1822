import { CHAT_RATE, CHAT_TOO_FAST, ChatText, TYPING_EVERY_MS } from "../protocol/chat.ts";
import { type ChatNews, type ChatRequest, encodeMessage } from "../protocol/room-messages.ts";
import type { Member } from "./member.ts";
import { RateLimit } from "./rate-limit.ts";

/** Passes what a room's players write on to everyone in it. Spectators only read, so that none can coach. */
export class RoomChat {
  private readonly writers = new WeakMap<Member, { readonly limit: RateLimit; typedAtMs: number }>();
  private readonly members: ReadonlySet<Member>;

  constructor(members: ReadonlySet<Member>) {
    this.members = members;
  }

  /** `name` is that of the member's first seat. */
  hear(request: ChatRequest, from: Member, name: string | undefined, nowMs: number): void {
    const writer = this.writers.get(from) ?? {
      limit: new RateLimit(CHAT_RATE.perSecond, CHAT_RATE.burst),
      typedAtMs: Number.NEGATIVE_INFINITY,
    };
    this.writers.set(from, writer);
    const refuse = (text: string): void => this.tell({ type: "notice", text }, (member) => member === from);

    if (request.type === "typing") {
      if (name === undefined || nowMs - writer.typedAtMs < TYPING_EVERY_MS / 2) return;
      writer.typedAtMs = nowMs;
      this.tell({ type: "typing", name }, (member) => member !== from);
      return;
    }
    const { data: text, error } = ChatText.safeParse(request.text);
    if (name === undefined) refuse("Only players can write in a room.");
    else if (text === undefined) refuse(error.issues[0]?.message ?? "");
    else if (!writer.limit.allows(nowMs)) refuse(CHAT_TOO_FAST);
    else this.tell({ type: "chat", name, text }, () => true);
  }

  announce(text: string): void {
    this.tell({ type: "announcement", text }, () => true);
  }

  private tell(news: ChatNews, isFor: (member: Member) => boolean): void {
    const bytes = encodeMessage(news);
    for (const member of this.members) if (member.arrived && isFor(member)) member.session.sendMessage(bytes);
  }
}
