import type { HostSide, LoadedGame } from "../sim/game.ts";
import type { HostRecord } from "../sim/host-record.ts";
import type { Post } from "../sim/message.ts";
import { Simulation } from "../sim/simulation.ts";
import type { DeltaSender } from "../sync/delta-sender.ts";
import { FilteredSender } from "../sync/interest/filtered-sender.ts";
import { Perception } from "../sync/interest/perception.ts";
import { Roster } from "../sync/interest/roster.ts";
import { SnapshotSender } from "../sync/snapshot-sender.ts";
import { SnapshotSource } from "../sync/snapshot-source.ts";
import type { Fields, Store } from "../wire/field.ts";

/** One world on the host, with all that feeds it and that is sent from it. A match without zones has just one. */
export class Zone<I extends Fields = Fields, Content = unknown> {
  readonly simulation: Simulation<I, Content>;
  readonly snapshots: SnapshotSource;
  readonly hostSide: HostSide<I, Content> | undefined;
  /** The records of its next tick. */
  pending: HostRecord[] = [];
  closed = false;
  /** Another host runs it. Here only its tick goes on. */
  isElsewhere = false;
  private readonly perception: Perception | undefined;
  private readonly roster: Roster;

  constructor(
    loaded: LoadedGame<I, Content>,
    post: Omit<Post, "record">,
    misfit: Store["misfit"] | undefined,
  ) {
    const { game } = loaded;
    this.simulation = new Simulation(loaded, { misfit });
    this.snapshots = new SnapshotSource(game.schema);
    this.roster = new Roster(this.snapshots);
    this.hostSide = game.host?.({ ...post, record: (record) => this.closed || this.pending.push(record) });
    if (game.schema.filtered) this.perception = new Perception(this.simulation);
  }

  /** Starts the snapshots of a client that holds these seats. */
  newSender(seats: readonly number[]): DeltaSender {
    const { snapshots, perception, roster } = this;
    return perception
      ? new FilteredSender(snapshots, perception, roster, seats)
      : new SnapshotSender(snapshots);
  }

  close(): void {
    this.closed = true;
    this.hostSide?.close?.();
  }
}
