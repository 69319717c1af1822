import { TYPING_EVERY_MS } from "../../src/protocol/chat.ts";
import {
  type ChatLine,
  type ListedRoom,
  type LobbyMessage,
  type Named,
  type Person,
  roomKey,
} from "../../src/protocol/lobby.ts";
import { Cell } from "../kit/cell.ts";

type Message<Type> = Extract<LobbyMessage, { type: Type }>;
export type Yours = Omit<Message<"yours">, "type"> & { readonly atMs: number };

/** Who came and went in one message. */
export interface Traffic {
  readonly came: readonly Named[];
  readonly went: readonly Named[];
}

const KEPT_LINES = 100;
const NOTHING: Yours = { received: [], sent: [], atMs: 0 };

/** The lobby as its messages have told it. Each part is a cell of its own, so a line of chat redraws only the chat. */
export class Picture {
  /** By id, in order of arrival. It is undefined until the lobby has first answered. */
  readonly people = new Cell<ReadonlyMap<string, Person> | undefined>(undefined);
  readonly traffic = new Cell<Traffic>({ came: [], went: [] });
  readonly rooms = new Cell<ReadonlyMap<string, ListedRoom> | undefined>(undefined);
  readonly chat = new Cell<readonly ChatLine[] | undefined>(undefined);
  readonly typists = new Cell<readonly Named[]>([]);
  readonly yours = new Cell(NOTHING);
  private you: string | undefined;

  hear(message: LobbyMessage): void {
    if (message.type === "welcome") this.begin(message);
    else if (message.type === "changes") this.change(message);
    else if (message.type === "yours") this.yours.value = { ...message, atMs: Date.now() };
    else if (message.type === "chat") {
      const known = this.chat.value ?? [];
      const lines = message.lines.filter((line) => !known.some(({ id }) => id === line.id));
      this.chat.value = [...known, ...lines].slice(-KEPT_LINES);
      this.stopTyping((typist) => lines.some(({ from }) => from.id === typist.id));
    }
  }

  private begin({ you, people, rooms, chat }: Message<"welcome">): void {
    if (you?.id !== this.you) this.yours.value = NOTHING;
    this.you = you?.id;
    this.people.value = new Map(people.map((person) => [person.id, person]));
    this.rooms.value = new Map(rooms.map((room) => [roomKey(room), room]));
    this.chat.value = chat.slice(-KEPT_LINES);
  }

  private change({ people, left, rooms, closed, typing }: Message<"changes">): void {
    if (people.length + left.length > 0) {
      const next = new Map(this.people.value);
      const came = people.filter(({ id }) => !next.has(id) && id !== this.you);
      const went = left.flatMap((id) => next.get(id) ?? []);
      for (const id of left) next.delete(id);
      for (const person of people) next.set(person.id, person);
      this.people.value = next;
      if (came.length + went.length > 0) this.traffic.value = { came, went };
    }
    if (rooms.length + closed.length > 0) {
      const next = new Map(this.rooms.value);
      for (const room of closed) next.delete(roomKey(room));
      for (const room of rooms) next.set(roomKey(room), room);
      this.rooms.value = next;
    }
    const typists = typing.filter(({ id }) => id !== this.you);
    if (typists.length === 0) return;
    const others = this.typists.value.filter((known) => !typists.some(({ id }) => id === known.id));
    this.typists.value = [...others, ...typists];
    // Whoever types on is replaced by another object, which this leaves alone.
    setTimeout(() => this.stopTyping((typist) => typists.includes(typist)), 2 * TYPING_EVERY_MS);
  }

  private stopTyping(hasStopped: (typist: Named) => boolean): void {
    this.typists.value = this.typists.value.filter((typist) => !hasStopped(typist));
  }
}
