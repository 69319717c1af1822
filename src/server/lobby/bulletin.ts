import { isDeepStrictEqual } from "node:util";
import {
  type ChatLine,
  type ListedRoom,
  LobbyMessage,
  type Named,
  type Person,
  type RoomAddress,
  roomKey,
} from "../../protocol/lobby.ts";
import { CHAT_HISTORY } from "./presence.ts";

/** A page shows a few names, and then "and others". */
const MOST_TYPING = 8;

/** The schema drops whatever it does not list, so that nothing private can slip into a message. */
export function encode(message: LobbyMessage): Buffer {
  return Buffer.from(JSON.stringify(LobbyMessage.parse(message)));
}

/** A list as pages know it, and the changes that they have yet to hear of. */
class SharedList<T> {
  readonly known = new Map<string, T>();
  private readonly pending = new Map<string, T | undefined>();

  set(key: string, value: T | undefined): void {
    this.pending.set(key, value);
  }

  /** What came and went again since the last time is in neither. */
  take(): { changed: T[]; removed: T[] } {
    const changed: T[] = [];
    const removed: T[] = [];
    for (const [key, value] of this.pending) {
      const before = this.known.get(key);
      if (value && !isDeepStrictEqual(value, before)) changed.push(value);
      else if (!value && before) removed.push(before);
      if (value) this.known.set(key, value);
      else this.known.delete(key);
    }
    this.pending.clear();
    return { changed, removed };
  }
}

/** What every page is told alike: a welcome with everything as of the last batch, and then each batch. */
export class Bulletin {
  private readonly people = new SharedList<Person>();
  private readonly rooms = new SharedList<ListedRoom>();
  private readonly typing = new Map<string, Named>();
  private history: ChatLine[] = [];
  private lines: ChatLine[] = [];
  /** A welcome without its opening brace. It is long, so a crowd that arrives at once shares it. */
  private welcomeTail: Buffer | undefined;

  setPerson(id: string, person: Person | undefined): void {
    this.people.set(id, person);
  }

  setRoom(room: RoomAddress, listing: ListedRoom | undefined): void {
    this.rooms.set(roomKey(room), listing);
  }

  addLine(line: ChatLine): void {
    this.lines.push(line);
    this.typing.delete(line.from.id);
  }

  /** Adds those of a history that come after the last one that it has. */
  addMissed(history: readonly ChatLine[]): void {
    const known = new Set([...this.history, ...this.lines].map(({ id }) => id));
    for (const line of history.slice(history.findLastIndex(({ id }) => known.has(id)) + 1))
      this.addLine(line);
  }

  addTyping(from: Named): void {
    if (this.typing.size < MOST_TYPING) this.typing.set(from.id, from);
  }

  /** The pieces of one message. */
  welcome(you: Named | undefined): Buffer[] {
    this.welcomeTail ??= encode({
      type: "welcome",
      people: [...this.people.known.values()],
      rooms: [...this.rooms.known.values()],
      chat: this.history,
    }).subarray(1);
    return [Buffer.from(you ? `{"you":${JSON.stringify(you)},` : "{"), this.welcomeTail];
  }

  /** The messages that bring a page up to date. Send them to every page that has had its welcome. */
  takeBatch(): Buffer[] {
    const people = this.people.take();
    const rooms = this.rooms.take();
    const changes = {
      people: people.changed,
      left: people.removed.map(({ id }) => id),
      rooms: rooms.changed,
      closed: rooms.removed,
      typing: [...this.typing.values()],
    };
    const batch: Buffer[] = [];
    // Lines go first: whoever is still marked as typing has begun another.
    if (this.lines.length > 0) batch.push(encode({ type: "chat", lines: this.lines }));
    if (Object.values(changes).some(({ length }) => length > 0))
      batch.push(encode({ type: "changes", ...changes }));
    this.history = [...this.history, ...this.lines].slice(-CHAT_HISTORY);
    this.lines = [];
    this.typing.clear();
    if (batch.length > 0) this.welcomeTail = undefined;
    return batch;
  }
}
