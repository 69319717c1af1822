import { LobbyMessage, roomKey } from "../../protocol/lobby.ts";

/** What a page would know from its messages, each of which must fit the schema. */
export class LobbyView {
  messages = [];
  people = new Map();
  rooms = new Map();
  chat = [];
  lastId = 0;

  hear(text) {
    const message = LobbyMessage.parse(JSON.parse(text));
    this.messages.push(message);
    if (message.type === "yours") this.yours = message;
    for (const person of message.people ?? []) this.people.set(person.id, person);
    for (const id of message.left ?? []) this.people.delete(id);
    for (const room of message.rooms ?? []) this.rooms.set(roomKey(room), room);
    for (const room of message.closed ?? []) this.rooms.delete(roomKey(room));
    this.chat.push(...(message.chat ?? message.lines ?? []));
  }

  of(type) {
    return this.messages.filter((message) => message.type === type);
  }

  /** The rooms that this page was sent to. */
  get sentTo() {
    return this.of("go").map(({ room }) => room);
  }

  /** Each online name, and where they are. */
  get whereabouts() {
    return Object.fromEntries([...this.people.values()].map(({ name, where }) => [name, where]));
  }
}
