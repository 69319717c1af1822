import type { RoomRequest, RoomStatus } from "../protocol/room-messages.ts";

/**
 * How a room will stand once the host has granted these requests. Menus show this, so that they answer a press
 * at once, and so that two quick presses step a value twice. Seats come and go only at the host's word.
 */
export function expectedStatus(status: RoomStatus, unheard: readonly RoomRequest[]): RoomStatus {
  let { options, seats } = status;
  for (const request of unheard) {
    if (request.type === "options") options = { ...options, ...request.options };
    seats = seats.map((each) => {
      if (!("seat" in request) || request.seat !== each.seat) return each;
      if (request.type === "pick") return { ...each, picks: { ...each.picks, ...request.picks } };
      return request.type === "ready" ? { ...each, ready: request.ready } : each;
    });
  }
  return { ...status, options, seats };
}
