import type { Game } from "../sim/game.ts";
import { inputFrame } from "../sim/input-frame.ts";
import { Message } from "../sim/message.ts";
import { likeLanes } from "../sync/codec/row-coder.ts";
import { type Lane, looseStore } from "../wire/field.ts";
import { hashText } from "../wire/hash.ts";
import type { Layout } from "../wire/layout.ts";

const withLikes = (lanes: readonly Lane[]): object[] =>
  likeLanes(lanes).map((like, index) => ({ ...lanes[index], like }));

function describeLayout({ members, lanes }: Layout): object {
  return { lanes: withLikes(lanes), fields: members.map(({ key, offset }) => ({ name: key, lane: offset })) };
}

/** What a client that does not have the game's rules needs to read and write its packets: see docs/protocol.md. */
export function describeWire({ schema, sync, messages = [], commands = [] }: Game): object {
  return {
    seatCount: schema.seatCount,
    filtered: schema.filtered,
    rewinds: sync.rewindMs > 0,
    metaLanes: withLikes(schema.metaLanes),
    components: schema.components.map(({ name, layout }, index) => {
      return { name, replicated: schema.replicated[index], ...describeLayout(layout) };
    }),
    input: { rest: inputFrame(schema), ...describeLayout(schema.input.layout) },
    commands: commands.map(({ commandName, layout }) => {
      const rest = looseStore(layout.lanes.length);
      layout.write(rest, 0, {});
      return { name: commandName, rest: [...rest.words], ...describeLayout(layout) };
    }),
    messages: messages.map((type) => {
      const rest = [...new Message(type).store.words];
      return { name: type.messageName, reliable: type.reliable, rest, ...describeLayout(type.layout) };
    }),
  };
}

/** Differs between two games unless each can read the other's packets, and both synchronise alike. */
export function wireHash(game: Game): number {
  return hashText(JSON.stringify([describeWire(game), game.sync]));
}
