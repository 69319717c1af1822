import { Client, Protocol, type Room } from "@colyseus/sdk";
import { ready } from "../../harness/answer.js";
import { type ClientAnswers, finalFaults, givenTrial, ownClients } from "../trial.ts";
import { heldAt } from "../workloads/workloads.ts";
import { bindingFor, Input } from "./schemas.ts";

const AT_ONCE = 20;
/** The low bits of a message's first byte are its kind. */
const KIND_MASK = 0x1f;
const MOST_SAMPLES_AT_ONCE = 4;

const trial = givenTrial();
const { workload } = trial;
const sdk = new Client(`ws://127.0.0.1:${trial.port}`);
const totals = { downBytes: 0, snapshots: 0 };
const all: { readonly room: number; readonly index: number; readonly joined: Room }[] = [];

function keep(room: number, index: number, joined: Room): void {
  joined.connection.transport.ws.addEventListener("message", ({ data }: MessageEvent<ArrayBuffer>) => {
    totals.downBytes += data.byteLength;
    if ((new Uint8Array(data)[0] & KIND_MASK) === Protocol.ROOM_STATE_PATCH) totals.snapshots++;
  });
  all.push({ room, index, joined });
}

for (let room = 0; room < workload.rooms; room++) {
  const [opener, ...others] = ownClients(trial);
  // The rooms before are full by now, so this finds only one that another process has just opened.
  const first = await sdk.joinOrCreate("workload", { room, index: opener });
  keep(room, opener, first);
  while (others.length > 0) {
    const indices = others.splice(0, AT_ONCE);
    await Promise.all(
      indices.map(async (index) => keep(room, index, await sdk.joinById(first.roomId, { index }))),
    );
  }
}

if (workload.inputs) {
  const inputs = all.map(({ joined }) => joined.input({ type: Input }));
  const startMs = performance.now();
  let sample = 0;
  setInterval(() => {
    for (let left = MOST_SAMPLES_AT_ONCE; left > 0 && sample < (performance.now() - startMs) * 0.06; left--) {
      const { moveX, buttons } = heldAt(++sample);
      for (const input of inputs) {
        input.data.moveX = moveX;
        input.data.buttons = buttons;
        input.send();
      }
    }
  }, 16);
}

const { picture } = bindingFor(trial);
ready({
  totals: () => totals,
  faults: () =>
    finalFaults(
      trial,
      all.map(({ room, index, joined }) => ({ room, index, picture: picture(joined.state) })),
    ),
} satisfies ClientAnswers);
