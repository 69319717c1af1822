import type { ChatLine, ListedRoom, LobbyMessage, Named, RoomAddress } from "../../protocol/lobby.ts";
import type { UserState } from "./user-state.ts";

export const CHAT_HISTORY = 50;

/** A user's state, and a number that differs after each write. With no state, it is 0. */
export interface Revised {
  readonly id: string;
  readonly revision: number;
  readonly state: UserState | undefined;
}

/** A room in the directory, and the node that hosts it. */
export interface DirectoryEntry {
  readonly node: string;
  readonly listing: ListedRoom;
}

/** What every process hears of. All of it is plain JSON. */
export type PresenceEvent =
  | { readonly type: "users"; readonly users: readonly Omit<Revised, "revision">[] }
  /** Kept in the directory. With no entry, the room leaves it. */
  | { readonly type: "room"; readonly room: RoomAddress; readonly entry?: DirectoryEntry }
  /** Kept in the history. */
  | { readonly type: "chat"; readonly line: ChatLine }
  | { readonly type: "typing"; readonly from: Named }
  | {
      readonly type: "tell";
      readonly userId: string;
      readonly message: Extract<LobbyMessage, { type: "go" | "notice" }>;
    }
  /** For whichever process hosts that room. */
  | { readonly type: "unseat"; readonly userId: string; readonly room: RoomAddress }
  /** The user was renamed or lost a session, so their sockets must be checked. */
  | { readonly type: "session"; readonly userId: string };

export interface Snapshot {
  readonly type: "snapshot";
  readonly users: readonly UserState[];
  readonly rooms: readonly DirectoryEntry[];
  readonly chat: readonly ChatLine[];
}

/**
 * The lobby's shared state. It knows none of the lobby's rules: those read users' states, decide, and write on
 * condition that nobody else has written since. Each call is atomic, and any may throw `Away`.
 */
export interface Presence {
  /** In the order of `ids`. The caller may change what it gets. */
  read(ids: readonly string[]): Promise<Revised[]>;
  /** Writes all these states, as one `users` event, if each user still has the given revision. Otherwise it writes none. */
  swap(users: readonly Revised[]): Promise<boolean>;
  publish(event: Exclude<PresenceEvent, { type: "users" }>): Promise<void>;
  /**
   * `listener` gets the whole state, then each event in the one order that all see, until the result is called.
   * Events are missed while it is away, so follow anew when the cluster returns.
   */
  follow(listener: (news: Snapshot | PresenceEvent) => void): Promise<() => void>;
}
