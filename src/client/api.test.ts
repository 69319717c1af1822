import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { remoteAssets } from "./api.ts";

test("content is fetched only when it is asked for, and its progress ends at what was asked for", async () => {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.end(Buffer.alloc(300_000));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const info = {
    name: "tag",
    content: ["a.bin", "b.bin"],
    contentBytes: [7, 300_000],
    contentHashes: ["1", "2"],
  };
  const steps = [];
  const assets = remoteAssets(`http://127.0.0.1:${server.address().port}`, info, (step) =>
    steps.push({ ...step }),
  );
  await assets.bytes("b.bin");
  expect(asked).toEqual(["/games/tag/content/b.bin?hash=2"]);
  expect([steps[0], steps.at(-1)]).toEqual([
    { receivedBytes: 0, requestedBytes: 300_000 },
    { receivedBytes: 300_000, requestedBytes: 300_000 },
  ]);
});
