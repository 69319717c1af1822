import { expect, onTestFinished, test } from "vitest";
import { tagGame } from "../../test/tag.fixture.ts";
import { listedAssets } from "../assets/assets.ts";
import { testServer } from "../server/accounts/visitor.fixture.ts";
import { HeadlessClients } from "./headless-clients.ts";

test("clients of the same build join a server that has mounted more content, and others are refused", async () => {
  const mounts = [listedAssets(["extra"], async () => new Uint8Array(1))];
  const { url } = await testServer({ games: [{ rules: tagGame(), version: "7", mounts }] });
  await expect(HeadlessClients.open(url, tagGame(), "8")).rejects.toThrow("runs another version of tag");
  const clients = await HeadlessClients.open(url, tagGame(), "7");
  onTestFinished(() => clients.close());
  const client = await clients.join({ room: "A", names: ["Ana"] });
  await expect.poll(() => client.seats, { timeout: 10_000 }).toEqual([0]);
});
