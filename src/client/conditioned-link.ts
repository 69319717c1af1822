import { Random } from "../sim/random.ts";
import { Conditioner, type LinkConditions } from "../transport/conditioner.ts";
import type { Ending, Link } from "../transport/link.ts";
import type { LinkPort, Session } from "../transport/session.ts";

/** A real link with an imitated network in front of it. With no conditions, packets pass straight through. */
export class ConditionedLink {
  private readonly link: Link;
  private readonly now: () => number;
  private readonly port: LinkPort;
  private readonly up: Conditioner;
  private readonly down: Conditioner<Uint8Array>;

  /** `conditions` is read for each packet, so it may be changed in place. */
  constructor(
    session: Session,
    link: Link,
    conditions: LinkConditions,
    seed: number,
    now = (): number => performance.now(),
  ) {
    const random = new Random(seed);
    this.link = link;
    this.now = now;
    this.up = new Conditioner(conditions, link.reliable, random);
    this.down = new Conditioner(conditions, link.reliable, random);
    const conditioned: Link = {
      ...link,
      send: (packet) => {
        const nowMs = now();
        this.up.push(packet, nowMs);
        this.up.drain(nowMs, link.send);
      },
      close: (ending) => {
        this.up.drain(Number.POSITIVE_INFINITY, link.send);
        link.close(ending);
      },
    };
    this.port = session.attach(conditioned, now());
  }

  receive(packet: Uint8Array): void {
    const nowMs = this.now();
    this.down.push(packet, nowMs);
    this.pump(nowMs);
  }

  /** Passes on what is due. */
  pump(nowMs: number): void {
    this.up.drain(nowMs, this.link.send);
    this.down.drain(nowMs, (packet) => this.port.receive(packet, nowMs));
  }

  end(ending: Ending): void {
    this.down.drain(Number.POSITIVE_INFINITY, (packet) => this.port.receive(packet, this.now()));
    this.port.end(ending);
  }
}
