import type { FastifyInstance } from "fastify";
import { RtcOffer, UdpRequest } from "../protocol/links.ts";
import { parseBody } from "./api-routes.ts";
import type { DatagramLinks } from "./datagram-links.ts";
import { overLimit } from "./limits/refusals.ts";
import type { Attach } from "./metered-link.ts";
import { Refused } from "./refused.ts";
import { type Rooms, SEAT_NOT_HELD } from "./rooms.ts";

/** Setting up a link costs far more than asking for one. */
const LINK_EVERY_MS = 500;

/** The routes by which a client that holds seats adds a datagram link. */
export function addLinkRoutes(app: FastifyInstance, rooms: Rooms, links: DatagramLinks): void {
  const askedAtMs = new WeakMap<object, number>();

  function attachFor(token: string): Attach {
    const member = rooms.memberOf(token);
    if (!member) throw new Refused(403, SEAT_NOT_HELD);
    const nowMs = performance.now();
    if (nowMs - (askedAtMs.get(member.session) ?? -LINK_EVERY_MS) < LINK_EVERY_MS) {
      throw overLimit("address_links", 429, "A link was asked for just now.");
    }
    askedAtMs.set(member.session, nowMs);
    return rooms.attachTo(member);
  }

  app.post("/api/rtc", async ({ body }) => {
    const { token, sdp } = parseBody(RtcOffer, body);
    if (!links.rtc) throw new Refused(501, "This server has no WebRTC.");
    return { sdp: await links.rtc.answer(sdp, attachFor(token)) };
  });
  app.post("/api/udp", ({ body }) => {
    const { token } = parseBody(UdpRequest, body);
    if (!links.udp) throw new Refused(501, "This server has no UDP.");
    return links.udp.issue(attachFor(token));
  });
}
