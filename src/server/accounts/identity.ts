import type { IncomingHttpHeaders } from "node:http";
import type { User } from "../../protocol/accounts.ts";

/** What the lobby and the rooms need to know of users. */
export interface Identity {
  /** Who a request or a socket's upgrade comes from, by its session cookie. */
  userOf(request: { readonly headers: IncomingHttpHeaders }): Promise<User | undefined>;
  /** Who holds this name, or one that could be taken for it. */
  holderOf(name: string): Promise<User | undefined>;
  /** The rating by which to pair a user. */
  ratingOf(userId: string, game: string): Promise<number>;
  /** Keeps a guest's name theirs while they are online, until the returned function is called. */
  hold(userId: string): () => void;
  /** Hears of a user who was renamed, registered or deleted, or lost a session. Ask `userOf` again for their sockets. */
  onChange(listener: (userId: string) => void): void;
}
