import type { LobbyParts } from "./lobby-parts.ts";
import type { HeldPlace, UserState } from "./user-state.ts";

const nodesOf = ({ nodes, places }: UserState): string[] => [
  ...nodes,
  ...places.flatMap(({ node }) => node ?? []),
];

/** Takes out what nodes that are gone have left behind: their users, their rooms, and bookings that came to nothing. */
export async function buryTheDead({ cluster, roster, ledger, presence }: LobbyParts): Promise<void> {
  const liveNodes = (): string[] => cluster.nodes.map(({ id }) => id);
  // One node is enough. If that one dies, the next is first.
  if (!cluster.isSettled || liveNodes()[0] !== cluster.id) return;
  const named = [
    ...Array.from(roster.all(), nodesOf).flat(),
    ...Array.from(roster.rooms.values(), ({ node }) => node),
  ];
  const dead = new Set(named);
  for (const id of liveNodes()) dead.delete(id);
  if (dead.size > 0) {
    // One that has only just entered may have written before this node has heard of it.
    await cluster.refresh();
    if (!cluster.isSettled) return;
    for (const id of liveNodes()) dead.delete(id);
  }

  const nowMs = Date.now();
  const isVoid = ({ node, bookedUntilMs = 0 }: HeldPlace): boolean =>
    node ? dead.has(node) : bookedUntilMs <= nowMs;
  const clear = (state: UserState): void => {
    state.nodes = state.nodes.filter((node) => !dead.has(node));
    state.places = state.places.filter((place) => !isVoid(place));
  };
  const users = [...roster.all()].filter(
    ({ nodes, places }) => nodes.some((node) => dead.has(node)) || places.some(isVoid),
  );
  const rooms = [...roster.rooms.values()].filter(({ node }) => dead.has(node));
  await Promise.all([
    ...users.map(({ user }) => ledger.update([user.id], (drafts) => drafts.forEach(clear))),
    ...rooms.map(({ listing: room }) => presence.publish({ type: "room", room })),
  ]);
}
