import { expect, onTestFinished, test } from "vitest";
import { OPERATED, operator, soon } from "../../src/server/operator/operator.fixture.ts";
import { startServices } from "./cluster.fixture.ts";
import { Person } from "./person.fixture.ts";
import { describeWith } from "./services.fixture.ts";

describeWith(["Redis", "PostgreSQL"], "the operator of a cluster", () => {
  test("sees, kicks, closes and bans on a node that has no token, and is told of one that is out of reach", async () => {
    const services = await startServices();
    onTestFinished(() => services.close());
    const far = await services.addServer();
    const [ana, ben, cleo] = await Promise.all(
      ["Ana", "Ben", "Cleo"].map((name) => Person.arrive(far.url, name)),
    );
    for (const person of [ana, ben, cleo]) await person.enter("ONE");
    await soon(() => Math.min(ana.tick, ben.tick, cleo.tick)).toBeGreaterThan(0);
    const op = operator(await services.addServer(OPERATED));

    const [{ node, game, code, clients }] = await op.rooms();
    expect(clients.map(({ user }) => user.name)).toEqual(["Ana", "Ben", "Cleo"]);
    await op.post("/kick", { node, client: clients[0].id, reason: "Calm down" });
    await soon(() => ana.endReason).toBe("The operator put you out: Calm down");
    expect(await op.post("/bans", { name: "Ben", reason: "Spam" })).toMatchObject({ unreached: [] });
    await soon(() => [ben.endReason, ben.isInLobby]).toEqual(["You are banned: Spam", false]);
    await expect(ben.enter("TWO")).rejects.toThrow("You are banned: Spam");
    await op.post("/close", { node, game, code });
    await soon(() => cleo.endReason).toBe("The operator closed this room.");

    await services.redis.kill();
    const reasons = async () => (await op.overview()).nodes.flatMap(({ report }) => report?.reasons ?? []);
    await soon(reasons).toEqual(["Redis is away."]);
    expect(await op.post("/bans", { name: "Ana" })).toMatchObject({ status: 200, unreached: [node] });
  });
});
