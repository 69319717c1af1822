import { type RoomAddress, roomKey } from "../../protocol/lobby.ts";
import { Bulletin, encode } from "./bulletin.ts";
import type { DirectoryEntry, PresenceEvent, Snapshot } from "./presence.ts";
import type { Roster, Yours } from "./roster.ts";
import type { Tab } from "./tab.ts";
import { named, personOf } from "./user-state.ts";

/** Sockets written to in one turn of the event loop, so that a large lobby does not hold up the rooms' ticks. */
const SLICE = 100;
/** Batches are at least this far apart, and further in a large lobby, so that they take a bounded share of a core. */
const LEAST_PAUSE_MS = 50;
const PAUSE_MS_PER_TAB = 0.1;

/** Leaves out what changes by itself. */
function gistOf(yours: Yours): string {
  return JSON.stringify(yours, (key, value) => (key === "expiresInMs" ? undefined : value));
}

/** The pages at this process, and what each is told. */
export class Audience {
  readonly tabs = new Set<Tab>();
  private readonly roster: Roster;
  private readonly bulletin = new Bulletin();
  private readonly users = new Map<string, { readonly tabs: Set<Tab>; told?: string }>();
  private sending: "no" | "yes" | "again" = "no";
  private timer: NodeJS.Timeout | undefined;
  private resumesAtMs = 0;

  constructor(roster: Roster) {
    this.roster = roster;
  }

  tabsOf(userId: string): Tab[] {
    return [...(this.users.get(userId)?.tabs ?? [])];
  }

  add(tab: Tab): void {
    const { user } = tab;
    this.tabs.add(tab);
    tab.link.send(...this.bulletin.welcome(user && named(user)));
    if (!user) return;
    const yours = this.roster.yours(user.id, Date.now());
    const entry = this.users.get(user.id) ?? { tabs: new Set(), told: gistOf(yours) };
    this.users.set(user.id, entry);
    entry.tabs.add(tab);
    tab.link.send(encode(yours));
  }

  remove(tab: Tab): void {
    const id = tab.user?.id ?? "";
    this.tabs.delete(tab);
    this.users.get(id)?.tabs.delete(tab);
    if (this.users.get(id)?.tabs.size === 0) this.users.delete(id);
  }

  hear(news: Snapshot | Exclude<PresenceEvent, { type: "unseat" | "session" }>): void {
    const { bulletin } = this;
    if (news.type === "tell") this.tell(news);
    else if (news.type === "users") this.setUsers(news.users);
    else if (news.type === "room") this.setRoom(news.room, news.entry);
    else if (news.type === "chat") bulletin.addLine(news.line);
    else if (news.type === "typing") bulletin.addTyping(news.from);
    else this.replaceAll(news);
    this.schedule();
  }

  /** Tells a user how things stand for them, unless they know. */
  update(userId: string): void {
    const entry = this.users.get(userId);
    if (!entry) return;
    const yours = this.roster.yours(userId, Date.now());
    const gist = gistOf(yours);
    if (gist === entry.told) return;
    entry.told = gist;
    const message = encode(yours);
    for (const { link } of entry.tabs) link.send(message);
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private replaceAll({ users, rooms, chat }: Snapshot): void {
    const { roster } = this;
    const states = new Map(users.map((state) => [state.user.id, state]));
    const ids = new Set([...Array.from(roster.all(), ({ user }) => user.id), ...states.keys()]);
    this.setUsers(Array.from(ids, (id) => ({ id, state: states.get(id) })));
    for (const { listing } of roster.rooms.values()) this.setRoom(listing, undefined);
    for (const entry of rooms) this.setRoom(entry.listing, entry);
    this.bulletin.addMissed(chat);
  }

  private setRoom(room: RoomAddress, entry: DirectoryEntry | undefined): void {
    if (entry) this.roster.rooms.set(roomKey(room), entry);
    else this.roster.rooms.delete(roomKey(room));
    this.bulletin.setRoom(room, entry?.listing);
  }

  private setUsers(users: Extract<PresenceEvent, { type: "users" }>["users"]): void {
    const concerned = new Set(users.flatMap(({ id, state }) => this.roster.set(id, state)));
    for (const { id, state } of users) this.bulletin.setPerson(id, personOf(state));
    for (const id of concerned) this.update(id);
  }

  private tell({ userId, message }: Extract<PresenceEvent, { type: "tell" }>): void {
    const tabs = this.tabsOf(userId).sort((a, b) => a.usedAtMs - b.usedAtMs);
    for (const { link } of message.type === "go" ? tabs.slice(-1) : tabs) link.send(encode(message));
  }

  private schedule(): void {
    if (this.sending !== "no") {
      this.sending = "again";
      return;
    }
    this.sending = "yes";
    this.timer = setTimeout(
      () => {
        this.sending = "yes";
        const batch = this.bulletin.takeBatch();
        this.sendSlices(batch, batch.length > 0 ? [...this.tabs] : []);
      },
      Math.max(0, this.resumesAtMs - performance.now()),
    );
  }

  private sendSlices(batch: readonly Buffer[], tabs: Tab[]): void {
    for (const { link } of tabs.splice(0, SLICE)) for (const message of batch) link.send(message);
    if (tabs.length > 0) {
      this.timer = setTimeout(() => this.sendSlices(batch, tabs));
      return;
    }
    const pauseMs = Math.max(LEAST_PAUSE_MS, this.tabs.size * PAUSE_MS_PER_TAB);
    if (batch.length > 0) this.resumesAtMs = performance.now() + pauseMs;
    const isDue = this.sending === "again";
    this.sending = "no";
    if (isDue) this.schedule();
  }
}
