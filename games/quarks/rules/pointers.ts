/** Where players point. It is no part of the world: it travels unreliably and is not recorded. */
import { bool, type Fields, fixed, type HostSide, message, type Post, struct } from "trifulca";

/** A pointer is held within this share of the board's width beyond its edges. */
export const REACH = 0.125;

/** From 0 at the board's left or top edge to 1 at the other. */
const along = fixed(-REACH, 1 + REACH, 1 / 256);
const spot = { x: along, y: along, present: bool() };

/** From a view. It names no seat: the host knows who sent it. */
export const Pointer = message("pointer", spot, { delivery: "newest" });

/** From the host. It has both seats, since a newest message takes the place of the one before. */
export const Pointers = message(
  "pointers",
  { first: struct(spot), second: struct(spot) },
  { delivery: "newest" },
);

export function relayPointers(post: Post): HostSide<Fields, unknown> {
  const spots = { first: Pointers.fields.first.initial, second: Pointers.fields.second.initial };
  return {
    onMessage(incoming, seat) {
      const pointer = incoming.as(Pointer);
      if (!pointer) return;
      spots[seat === 0 ? "first" : "second"] = pointer;
      post.send(Pointers(spots));
    },
  };
}
