import type { IncomingHttpHeaders } from "node:http";
import type { Credentials, PasswordChange, Registration, User } from "../../protocol/accounts.ts";
import { Refused } from "../refused.ts";
import type { Store } from "../store/store.ts";
import type { StoredUser } from "../store/users.ts";
import { GuessDelay } from "./guess-delay.ts";
import type { Identity } from "./identity.ts";
import { hashPassword, isPassword } from "./passwords.ts";
import { sessionToken } from "./session-cookie.ts";

export interface Caller {
  readonly headers: IncomingHttpHeaders;
  readonly address: string;
}

export interface Session {
  readonly user: User;
  readonly token: string;
}

const WRONG_SIGN_IN = "The name or the password is wrong.";
const WRONG_PASSWORD = "That is not your current password.";

const taken = (name: string): Refused =>
  new Refused(409, `The name "\u2068${name}\u2069" is taken, or looks like one that is. Choose another.`);

/** What guests and accounts can do. Whatever is not allowed throws `Refused`. */
export class Accounts implements Identity {
  private readonly store: Store;
  private readonly delay: GuessDelay;
  private readonly listeners: ((userId: string) => void)[] = [];
  private readonly holds = new Set<{ readonly userId: string }>();

  constructor(store: Store) {
    this.store = store;
    this.delay = new GuessDelay(store.failedSignIns);
  }

  async userOf({ headers }: Pick<Caller, "headers">): Promise<User | undefined> {
    return (await this.sessionOf(headers))?.user;
  }

  holderOf(name: string): Promise<User | undefined> {
    return this.store.users.holderOf(name);
  }

  ratingOf(userId: string, game: string): Promise<number> {
    return this.store.standings.ratingOf(userId, game);
  }

  hold(userId: string): () => void {
    const hold = { userId };
    this.holds.add(hold);
    return () => void this.holds.delete(hold);
  }

  /** Counts everyone who is online as visiting now. */
  renewHolds(): Promise<void> {
    return this.store.users.markSeen([...new Set([...this.holds].map(({ userId }) => userId))]);
  }

  onChange(listener: (userId: string) => void): void {
    this.listeners.push(listener);
  }

  async becomeGuest({ headers }: Caller, name: string): Promise<Session> {
    const former = await this.sessionOf(headers);
    if (former && !former.user.guest)
      throw new Refused(409, "You are signed in to an account. Sign out to play as a guest.");
    const user = await this.store.users.claim(name, { guestId: former?.user.id });
    if (!user) throw taken(name);
    if (user.id !== former?.user.id) return this.open(user, null);
    if (user.name !== former.user.name) this.changed(user.id);
    return { user, token: former.token };
  }

  async register({ headers, address }: Caller, { name, password }: Registration): Promise<Session> {
    const former = await this.sessionOf(headers);
    const guestId = former?.user.guest ? former.user.id : undefined;
    const holder = await this.holderOf(name);
    if (holder && holder.id !== guestId) throw taken(name);
    const passwordHash = await hashPassword(password, address);
    const user = await this.store.users.claim(name, { guestId, passwordHash });
    if (!user) throw taken(name);
    const session = await this.open(user, passwordHash);
    // A guest's token, which may have been seen, does not become an account's.
    if (former) await this.end(former);
    return session;
  }

  async signIn({ headers, address }: Caller, { name, password }: Credentials): Promise<Session> {
    const account = await this.verify(name, password, address);
    if (!account) throw new Refused(401, WRONG_SIGN_IN);
    const former = await this.sessionOf(headers);
    const session = await this.open(account.user, account.passwordHash);
    if (former) await this.end(former);
    return session;
  }

  async signOut({ headers }: Caller): Promise<void> {
    const session = await this.sessionOf(headers);
    if (session) await this.end(session);
  }

  async changePassword(
    { headers, address }: Caller,
    { current, password }: PasswordChange,
  ): Promise<Session> {
    const { user } = await this.requireSession(headers);
    if (user.guest) throw new Refused(409, "A guest has no password. Register to get one.");
    const formerHash = (await this.verify(user.name, current, address))?.passwordHash;
    if (!formerHash) throw new Refused(403, WRONG_PASSWORD);
    const hash = await hashPassword(password, address);
    if (!(await this.store.users.changePassword(user.id, formerHash, hash)))
      throw new Refused(403, WRONG_PASSWORD);
    this.changed(user.id);
    return this.open(user, hash);
  }

  async erase({ headers, address }: Caller, password: string | undefined): Promise<void> {
    const { user } = await this.requireSession(headers);
    if (!user.guest) {
      if (password === undefined) throw new Refused(400, "Give your password.");
      if (!(await this.verify(user.name, password, address))) throw new Refused(403, WRONG_PASSWORD);
    }
    await this.store.users.erase(user.id);
    this.changed(user.id);
  }

  private async sessionOf(headers: IncomingHttpHeaders): Promise<Session | undefined> {
    const token = sessionToken(headers);
    const user = token && (await this.store.sessions.use(token));
    return user ? { user, token } : undefined;
  }

  private async requireSession(headers: IncomingHttpHeaders): Promise<Session> {
    const session = await this.sessionOf(headers);
    if (!session) throw new Refused(401, "You are not signed in.");
    return session;
  }

  private verify(name: string, password: string, address: string): Promise<StoredUser | undefined> {
    return this.delay.attempt(name, address, async () => {
      const found = await this.store.users.named(name);
      return (await isPassword(password, found?.passwordHash, address)) ? found : undefined;
    });
  }

  private async open(user: User, passwordHash: string | null): Promise<Session> {
    const token = await this.store.sessions.open(user.id, passwordHash);
    if (!token) throw new Refused(401, WRONG_SIGN_IN);
    return { user, token };
  }

  /** A guest has no way back in, so their name is set free. */
  private async end({ user, token }: Session): Promise<void> {
    await this.store.sessions.close(token);
    if (user.guest) await this.store.users.retireGuest(user.id);
    this.changed(user.id);
  }

  private changed(userId: string): void {
    for (const listener of this.listeners) listener(userId);
  }
}
