import type { Random } from "../sim/random.ts";
import { Conditioner, type LinkConditions } from "../transport/conditioner.ts";
import type { LinkKind } from "../transport/link.ts";
import type { LinkPort, Session } from "../transport/session.ts";

/** Joins two sessions through an imitated network, in virtual time. */
export class VirtualLink {
  readonly up: Conditioner;
  readonly down: Conditioner;
  /** While true, datagrams vanish and a reliable link holds its packets back. */
  blocked = false;
  readonly clientPort: LinkPort;
  readonly serverPort: LinkPort;
  private readonly reliable: boolean;
  private nowMs: number;

  constructor(
    sessions: { readonly client: Session; readonly server: Session },
    kind: LinkKind,
    conditions: LinkConditions,
    random: Random,
    nowMs: number,
  ) {
    const reliable = kind === "ws" || kind === "memory";
    this.reliable = reliable;
    this.nowMs = nowMs;
    this.up = new Conditioner(conditions, reliable, random);
    this.down = new Conditioner(conditions, reliable, random);
    const end = (session: Session, way: Conditioner): LinkPort =>
      session.attach({ kind, reliable, send: (packet) => way.push(packet, this.nowMs), close() {} }, nowMs);
    this.serverPort = end(sessions.server, this.down);
    this.clientPort = end(sessions.client, this.up);
  }

  setConditions(conditions: LinkConditions): void {
    this.up.conditions = conditions;
    this.down.conditions = conditions;
  }

  /** Delivers what is due by `nowMs`. Call it before either session is used at that time. */
  advance(nowMs: number): void {
    const sinceMs = this.nowMs;
    const into = (port: LinkPort) => (packet: Uint8Array, atMs: number) => {
      this.nowMs = Math.max(sinceMs, atMs);
      if (!this.blocked) port.receive(packet, this.nowMs);
    };
    if (!(this.blocked && this.reliable)) {
      this.up.drain(nowMs, into(this.serverPort));
      this.down.drain(nowMs, into(this.clientPort));
    }
    this.nowMs = nowMs;
  }
}
