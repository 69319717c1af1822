/** Counts how often each limit is passed. The counts are the process's, as those of its memory and processor time are. */
import { Refused } from "../refused.ts";

/** Each has a row in docs/security.md. */
const counts = {
  overload: 0,
  rooms: 0,
  connections: 0,
  address_connections: 0,
  address_rooms: 0,
  address_unconnected: 0,
  address_requests: 0,
  address_sockets: 0,
  address_joins: 0,
  address_links: 0,
  address_guests: 0,
  address_passwords: 0,
  address_records: 0,
  address_replays: 0,
  address_bookings: 0,
  slow_request: 0,
  malformed_request: 0,
  body_size: 0,
  pipelining: 0,
  downloads: 0,
  stalled_download: 0,
  socket_token: 0,
  socket_frame: 0,
  socket_flood: 0,
  stalled_socket: 0,
  packets: 0,
  room_rules: 0,
  lobby_rules: 0,
  lobby_rate: 0,
  password_queue: 0,
  udp_junk: 0,
};

export type Limit = keyof typeof counts;

/** Totals so far, by the name of the limit. */
export const refusalCounts: Readonly<Record<Limit, number>> = counts;

export function countRefusal(limit: Limit): void {
  counts[limit]++;
}

/** Counts a refusal, and makes the error that tells of it. */
export function overLimit(limit: Limit, statusCode: 429 | 503, message: string): Refused {
  countRefusal(limit);
  return new Refused(statusCode, message);
}
