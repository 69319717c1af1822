import type { Game } from "../sim/game.ts";
import { likeLanes } from "../sync/codec/row-coder.ts";
import type { Lane } from "../wire/field.ts";
import { hashText } from "../wire/hash.ts";
import type { Layout } from "../wire/layout.ts";

const withLikes = (lanes: readonly Lane[]): object[] =>
  likeLanes(lanes).map((like, index) => ({ ...lanes[index], like }));

function describeLayout({ members, lanes }: Layout): object {
  return { lanes: withLikes(lanes), fields: members.map(({ key, offset }) => ({ name: key, lane: offset })) };
}

const withRest = (layout: Layout): object => ({ rest: [...layout.loose().words], ...describeLayout(layout) });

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
    input: withRest(schema.input.layout),
    commands: commands.map(({ commandName, layout }) => ({ name: commandName, ...withRest(layout) })),
    messages: messages.map(({ messageName, reliable, layout }) => {
      return { name: messageName, reliable, ...withRest(layout) };
    }),
  };
}

/** Differs between two games unless each can read the other's packets, and both synchronise alike. */
export function wireHash(game: Game): number {
  return hashText(JSON.stringify([describeWire(game), game.sync]));
}
