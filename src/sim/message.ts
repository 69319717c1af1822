import type { Fields, LooseStore, Values } from "../wire/field.ts";
import { Layout } from "../wire/layout.ts";
import { longestRowBytes } from "../wire/row-codec.ts";
import type { GameRecord } from "./host-record.ts";

/** An unreliable message must fit in one datagram. */
const LONGEST_NEWEST_ROW_BYTES = 990;

/** A kind of message, of any shape. */
export interface AnyMessageType<F extends Fields = Fields> {
  readonly fields: F;
  /** @internal */
  readonly messageName: string;
  /** @internal */
  readonly layout: Layout<F>;
  /** @internal */
  readonly reliable: boolean;
}

/** A kind of message. Call it to make one. */
export interface MessageType<F extends Fields = Fields> extends AnyMessageType<F> {
  (values?: Partial<Values<F>>): Message;
}

/** A message with its values, on its way out or just in. */
export class Message {
  /** @internal */
  readonly type: AnyMessageType;
  /** @internal */
  readonly store: LooseStore;

  /** @internal */
  constructor(type: AnyMessageType, values: Readonly<Record<string, unknown>> = {}) {
    this.type = type;
    this.store = type.layout.loose(values);
  }

  /** Its values if it is of this kind, or else undefined. */
  as<F extends Fields>(type: AnyMessageType<F>): Values<F> | undefined {
    return type === this.type ? type.layout.read(this.store, 0) : undefined;
  }
}

/** What the host's side of a game may do outside the world. */
export interface Post {
  /** Sends a message to the clients of these seats, or else to every client, spectators too. */
  send(message: Message, seats?: readonly number[]): void;
  /** Brings something into the world at the next tick. */
  record(record: GameRecord): void;
  /** Tells the operator of something that went wrong, in the host's log. */
  warn(text: string): void;
}

/**
 * Declares a message between a game's view and its host, for what is not part of the world: chat, a cursor.
 * A `reliable` one arrives once and in order. A `newest` one may be lost, but never waits for an older one
 * and never arrives after a newer one.
 */
export function message<F extends Fields>(
  name: string,
  fields: F,
  { delivery = "reliable" }: { readonly delivery?: "reliable" | "newest" } = {},
): MessageType<F> {
  if (delivery !== "reliable" && delivery !== "newest") {
    throw new Error(
      `message "${name}": delivery must be "reliable" or "newest", not ${JSON.stringify(delivery)}`,
    );
  }
  const layout = new Layout(name, fields);
  const longest = longestRowBytes(layout.lanes);
  if (delivery === "newest" && longest > LONGEST_NEWEST_ROW_BYTES) {
    throw new Error(
      `message "${name}" can take ${longest} bytes, past the ${LONGEST_NEWEST_ROW_BYTES} of a newest one; shorten its fields or make it reliable`,
    );
  }
  const make = (values?: Partial<Values<F>>): Message => new Message(type, values);
  const type: MessageType<F> = Object.assign(make, {
    fields,
    messageName: name,
    layout,
    reliable: delivery === "reliable",
  });
  return type;
}
