import { RoomNode } from "../protocol/join.ts";
import type { Fields } from "../wire/field.ts";
import { type OnlineOptions, RoomClient } from "./room-client.ts";
import { browserRtc } from "./rtc-dialer.ts";
import { keep, kept, rememberedToken, rememberToken } from "./storage.ts";

/** Joins from a browser's tab, which remembers its seats so that a reload takes them up again. */
export async function joinFromTab<I extends Fields, Content>(
  options: OnlineOptions<I, Content>,
  link: "ws" | "rtc",
): Promise<RoomClient<I, Content>> {
  const { loaded, join } = options;
  const seatKey = `${loaded.game.name}/${join.room}/${join.names[0] ?? ""}`;
  const client = await RoomClient.join({
    ...options,
    join: { ...join, resume: rememberedToken(seatKey) },
    dialer: link === "rtc" && "RTCPeerConnection" in globalThis ? browserRtc : undefined,
    formerNode: RoomNode.safeParse(kept("sessionStorage", `node/${seatKey}`)).data,
  });
  client.onMove = () => {
    keep("sessionStorage", `node/${seatKey}`, client.node ?? null);
    rememberToken(seatKey, client.token ?? "");
  };
  client.onMove();
  return client;
}
