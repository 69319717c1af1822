import { setTimeout as sleep } from "node:timers/promises";
import { HeadlessClients, type JoinedRoom } from "trifulca/tools";
import { ready } from "../../harness/answer.js";
import { sum } from "../../harness/statistics.ts";
import { workloadGame } from "../games/game.ts";
import { type ClientAnswers, DATAGRAM_LINK, finalFaults, givenTrial, ownClients } from "../trial.ts";
import { heldAt } from "../workloads/workloads.ts";

const trial = givenTrial();
const { workload, datagrams = false } = trial;
const { rules, picture } = workloadGame(trial);
const clients = await HeadlessClients.open(`http://127.0.0.1:${trial.port}`, rules);
clients.failed.addEventListener("abort", () => {
  throw clients.failed.reason;
});

const startMs = performance.now();
const all: { readonly room: number; readonly client: JoinedRoom }[] = [];
for (let room = 0; room < workload.rooms; room++) {
  for (const index of ownClients(trial)) {
    const client = await clients.join({
      room: `room-${room}`,
      options: { number: room },
      names: [`Player ${index}`],
      seed: trial.seed + room * workload.clients + index,
      ...(workload.inputs && { input: () => heldAt((performance.now() - startMs) * 0.06) }),
      ...(datagrams && { link: "udp", conditions: DATAGRAM_LINK }),
    });
    all.push({ room, client });
  }
}

const dropped = (): string[] => all.flatMap(({ client }) => client.endReason ?? []);
while (!all.every(({ client }) => client.world && client.upgraded === datagrams)) {
  const [reason] = dropped();
  if (reason) throw new Error(`A client was dropped: ${reason}`);
  if (performance.now() - startMs > 120_000)
    throw new Error("The clients were not all playing after two minutes.");
  await sleep(50);
}

const total = (key: keyof JoinedRoom["stats"]): number => sum(all.map(({ client }) => client.stats[key]));

ready({
  totals: () => ({ downBytes: total("downBytes"), snapshots: total("snapshots") }),
  faults: () => [
    ...dropped(),
    ...(total("desyncs") > 0 ? [`${total("desyncs")} snapshots did not match the host's hash`] : []),
    ...finalFaults(
      trial,
      all.flatMap(({ room, client: { world, seats } }) =>
        world ? { room, index: seats[0] ?? -1, picture: picture(world) } : [],
      ),
    ),
  ],
} satisfies ClientAnswers);
