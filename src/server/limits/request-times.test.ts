import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { refusalCounts } from "./refusals.ts";
import { limitTimes } from "./request-times.ts";

async function connected(times, answer) {
  const server = createServer((request, response) => request.resume().on("end", () => response.end(answer)));
  limitTimes(server, { headers: 100, request: 200, unread: 60_000, idle: 60_000, look: 20, ...times });
  // As the app's own handler does. With a listener for these, Node leaves the socket open.
  server.on("clientError", (_, socket) => socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const socket = connect(server.address().port, "127.0.0.1").on("error", () => {});
  onTestFinished(() => {
    socket.destroy();
    server.close();
  });
  return socket;
}

test.each([
  ["nothing", ""],
  ["half of its headers", "GET / HTTP/1.1\r\nHost: a"],
  ["half of its body", "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf"],
])("a connection that sends %s is closed", async (_, sent) => {
  const { slow_request } = refusalCounts;
  const socket = await connected();
  socket.write(sent);
  await once(socket.resume(), "close");
  expect(refusalCounts.slow_request).toBe(slow_request + 1);
});

test("one that does not read its answer is cut off", async () => {
  const { stalled_download } = refusalCounts;
  const socket = await connected({ headers: 60_000, request: 60_000, unread: 300 }, Buffer.alloc(32 << 20));
  socket.write("GET / HTTP/1.1\r\nHost: a\r\n\r\n");
  await expect.poll(() => refusalCounts.stalled_download, { timeout: 10_000 }).toBe(stalled_download + 1);
});
