import { once } from "node:events";
import { expect, test } from "vitest";
import { Receiver } from "ws";
import { framed } from "./socket-frame.ts";

test.each([0, 1, 125, 126, 127, 65_535, 65_536, 70_000])("ws reads a frame of %i bytes", async (length) => {
  const packet = Uint8Array.from({ length }, (_, at) => at * 7);
  const receiver = new Receiver({ isServer: false });
  const heard = once(receiver, "message");
  receiver.write(framed(packet));
  const [message, isBinary] = await heard;
  expect([message.equals(packet), isBinary]).toEqual([true, true]);
});
