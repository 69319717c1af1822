import { type Client, Room, Server } from "@colyseus/core";
import { Encoder, type Schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { ready } from "../../harness/answer.js";
import { Generators } from "../generators.ts";
import { givenTrial } from "../trial.ts";
import { TICKS_PER_SECOND } from "../workloads/dice.ts";
import { SNAPSHOTS_PER_SECOND } from "../workloads/workloads.ts";
import type { Bound } from "./binding.ts";
import { bindingFor, Input } from "./schemas.ts";

const trial = givenTrial();
const { workload } = trial;
const generators = new Generators(trial);
if (workload.pasture) Encoder.BUFFER_SIZE = 256 * 1024;

class WorkloadRoom extends Room {
  private bound: Bound<Schema> | undefined;
  private readonly lastMoveX: number[] = [];

  onCreate({ room }: { room: number }): void {
    const generator = generators.of(room);
    this.bound = bindingFor(trial).bind(generator);
    this.bound.write();
    this.state = this.bound.state;
    this.maxClients = workload.clients;
    this.patchRate = 1000 / SNAPSHOTS_PER_SECOND;
    const inputs = workload.inputs ? this.defineInput(Input) : undefined;
    this.setFixedTimestep(() => {
      for (let seat = 0; inputs && seat < this.clients.length; seat++) {
        for (const { moveX } of inputs.get(this.clients[seat].sessionId)) {
          if (moveX !== this.lastMoveX[seat]) generators.inputChanges++;
          this.lastMoveX[seat] = moveX;
        }
      }
      generators.step(generator);
    }, TICKS_PER_SECOND);
  }

  onJoin(client: Client, { index }: { index: number }): void {
    if (this.bound?.viewFor) client.view = this.bound.viewFor(index);
  }

  onBeforePatch(): void {
    this.bound?.write();
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("workload", WorkloadRoom);
await server.listen(0, "127.0.0.1");

ready(generators.answers(transport.server.address().port));
