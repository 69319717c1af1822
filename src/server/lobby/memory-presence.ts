import { type ChatLine, roomKey } from "../../protocol/lobby.ts";
import {
  CHAT_HISTORY,
  type DirectoryEntry,
  type Presence,
  type PresenceEvent,
  type Revised,
  type Snapshot,
} from "./presence.ts";
import type { UserState } from "./user-state.ts";

/** Presence within one process. */
export class MemoryPresence implements Presence {
  private readonly users = new Map<string, { readonly revision: number; readonly state: UserState }>();
  private readonly rooms = new Map<string, DirectoryEntry>();
  private chat: readonly ChatLine[] = [];
  private readonly listeners = new Set<(event: PresenceEvent) => void>();
  private revision = 0;

  async read(ids: readonly string[]): Promise<Revised[]> {
    return ids.map((id) => {
      const { revision = 0, state } = this.users.get(id) ?? {};
      return { id, revision, state: structuredClone(state) };
    });
  }

  async swap(users: readonly Revised[]): Promise<boolean> {
    if (users.some(({ id, revision }) => (this.users.get(id)?.revision ?? 0) !== revision)) return false;
    const written = users.map(({ id, state }) => ({ id, state: structuredClone(state) }));
    for (const { id, state } of written) {
      if (state) this.users.set(id, { revision: ++this.revision, state });
      else this.users.delete(id);
    }
    this.emit({ type: "users", users: written });
    return true;
  }

  async publish(event: Exclude<PresenceEvent, { type: "users" }>): Promise<void> {
    if (event.type === "chat") this.chat = [...this.chat, event.line].slice(-CHAT_HISTORY);
    else if (event.type === "room" && event.entry) this.rooms.set(roomKey(event.room), event.entry);
    else if (event.type === "room") this.rooms.delete(roomKey(event.room));
    this.emit(event);
  }

  async follow(listener: (news: Snapshot | PresenceEvent) => void): Promise<() => void> {
    const users = Array.from(this.users.values(), ({ state }) => state);
    listener({ type: "snapshot", users, rooms: [...this.rooms.values()], chat: this.chat });
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  private emit(event: PresenceEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
