import { EventEmitter } from "node:events";
import { expect, test } from "vitest";
import { ClientAddresses } from "./client-address.ts";
import { Downloads } from "./downloads.ts";

test("unread answers are limited for each address and in all, and those that share a buffer count once", () => {
  const downloads = new Downloads(new ClientAddresses());
  const shared = new Uint8Array(64 << 20);
  function start(host, payload = shared.subarray()) {
    const lifetime = new EventEmitter();
    downloads.hold(`203.0.113.${host}`, payload, lifetime);
    return lifetime;
  }
  const readers = [start(1, shared), start(1, shared), start(2, shared)];
  expect(() => start(1)).toThrow("Your address has too many downloads going.");
  for (const host of [2, 3, 4]) start(host);
  start(1, "a small answer");
  for (const reader of readers) {
    expect(() => start(5)).toThrow("The server has too many downloads going.");
    reader.emit("close");
  }
  start(1);
});
