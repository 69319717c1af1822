import { randomBytes } from "node:crypto";
import { EventEmitter } from "node:events";
import type { Logger } from "pino";
import * as z from "zod/mini";
import { Claims } from "./claims.ts";
import { Away, type Hub, type NodeCard, type Vitals } from "./hub.ts";
import { Mail, type Topic } from "./mail.ts";

const RENEW_EVERY_MS = 1000;
/** After the hub has been away, how long the others get to enter again before they are taken for dead. */
const SETTLE_MS = 5000;

/** A node that has not renewed its card for this long is sent no new rooms. */
const LATE_MS = 3000;

const CHANGED = { name: "changed", request: z.null(), answer: z.null() };

/** What one node said, or why it did not. */
export type Answered<Answer> = { readonly node: NodeCard } & (
  | { readonly answer: Answer; readonly error?: undefined }
  | { readonly answer?: undefined; readonly error: unknown }
);

interface ClusterEvents {
  /** The hub may have lost what it held, and has this node again. Another has meanwhile claimed the `lost` rooms. */
  return: [lost: readonly string[]];
}

/** One node's view of all of them, and its way to reach them. A server on its own is a cluster of one. */
export class Cluster extends EventEmitter<ClusterEvents> {
  readonly id = randomBytes(6).toString("hex");
  readonly mail: Mail;
  readonly claims: Claims;
  /** By this process's clock. Its place is safe for a lease from then. */
  renewedAtMs = performance.now();
  private readonly hub: Hub;
  private readonly log: Logger;
  private readonly vitals: () => Vitals;
  private url = "";
  private cards: readonly NodeCard[] = [];
  private late = new Set<string>();
  private standing: "outside" | "listed" | "unsure" = "outside";
  private isInTouch = false;
  /** The nodes that have yet to be heard of since this one came back, and when that was by the hub's clock. */
  private awaited: { ids: readonly string[]; readonly sinceMs: number } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private running = Promise.resolve();
  private queued: Promise<void> | undefined;

  constructor(hub: Hub, log: Logger, vitals: () => Vitals) {
    super();
    this.hub = hub;
    this.log = log;
    this.vitals = vitals;
    this.mail = new Mail(this.id, hub, log);
    this.claims = new Claims(this.id, hub);
    this.mail.answer(CHANGED, () => this.refresh().then(() => null));
  }

  /** This node, as it is now. */
  get self(): NodeCard {
    return { id: this.id, url: this.url, ...this.vitals() };
  }

  /** The live nodes by id, with this one. What is known of the others is up to two seconds old. */
  get nodes(): NodeCard[] {
    return [...this.cards.filter(({ id }) => id !== this.id), this.self].sort((a, b) =>
      a.id < b.id ? -1 : 1,
    );
  }

  /** Without those that may have died, and whose lease has yet to run out. */
  get punctualNodes(): NodeCard[] {
    return this.nodes.filter(({ id }) => !this.late.has(id));
  }

  /** Whether Redis is out of reach. */
  get isAway(): boolean {
    return !this.isInTouch;
  }

  /** Whether a node that is not listed is surely gone, and a room that is not claimed is surely closed. */
  get isSettled(): boolean {
    return this.isInTouch && this.standing === "listed" && !this.awaited;
  }

  /** Whether a node that was listed surely no longer is. */
  isGone(node: string): boolean {
    return this.isSettled && node !== this.id && !this.cards.some(({ id }) => id === node);
  }

  /** Lists this node, and keeps it listed until `leave`. */
  async enter(url: string): Promise<void> {
    this.url = url;
    await this.hub.listen(
      this.id,
      (text) => this.mail.receive(text),
      () => {
        if (this.standing === "listed") this.standing = "unsure";
        this.refreshQuietly();
      },
    );
    await this.hub.enter(this.self, []);
    this.standing = "listed";
    await this.refresh();
    this.timer = setInterval(() => this.refreshQuietly(), RENEW_EVERY_MS).unref();
  }

  async leave(): Promise<void> {
    clearInterval(this.timer);
    if (this.standing === "outside") return;
    this.standing = "outside";
    await this.running;
    // Where that fails, its lease runs out.
    await this.hub.drop(this.id).catch(() => {});
    void this.askAll(CHANGED, null);
  }

  /** Has every node learn now how this one stands, rather than within two seconds. It never throws. */
  async announce(): Promise<void> {
    await this.refresh().catch(() => {});
    await this.askAll(CHANGED, null);
  }

  /** Resolves once `nodes` is no older than this call. It may throw `Away`. */
  refresh(): Promise<void> {
    this.queued ??= this.running.then(() => {
      const renewal = this.renew();
      this.queued = undefined;
      this.running = renewal.catch(() => {
        this.isInTouch = false;
      });
      return renewal;
    });
    return this.queued;
  }

  /** The id of the node that hosts a room, by its `roomKey`. */
  async holderOf(room: string): Promise<string | undefined> {
    return this.claims.has(room) ? this.id : this.hub.holderOf(room);
  }

  /** Asks every node, this one too. It never throws. */
  askAll<Request, Answer>(topic: Topic<Request, Answer>, request: Request): Promise<Answered<Answer>[]> {
    return Promise.all(
      this.nodes.map((node) =>
        this.mail.ask(node.id, topic, request).then(
          (answer) => ({ node, answer }),
          (error: unknown) => ({ node, error }),
        ),
      ),
    );
  }

  private refreshQuietly(): void {
    this.refresh().catch((error: unknown) => {
      if (!(error instanceof Away)) this.log.error({ err: error }, "this node could not renew its place");
    });
  }

  private async renew(): Promise<void> {
    if (this.standing === "outside") return;
    const askedAtMs = performance.now();
    let roll = this.standing === "listed" ? await this.hub.renew(this.self) : undefined;
    let lost: string[] | undefined;
    if (!roll?.nodes.some(({ card }) => card.id === this.id)) {
      this.stand("unsure");
      lost = await this.hub.enter(this.self, this.claims.rooms);
      roll = await this.hub.renew(this.self);
      const ids = [...(this.awaited?.ids ?? []), ...this.cards.map(({ id }) => id)];
      this.awaited = { ids, sinceMs: roll.atMs };
      this.stand("listed");
    }
    const { awaited } = this;
    if (awaited) {
      const heard = roll.nodes.filter(({ renewedAtMs }) => renewedAtMs >= awaited.sinceMs);
      awaited.ids = awaited.ids.filter((id) => id !== this.id && !heard.some(({ card }) => card.id === id));
      if (awaited.ids.length === 0 || roll.atMs - awaited.sinceMs >= SETTLE_MS) this.awaited = undefined;
    }
    this.cards = roll.nodes.map(({ card }) => card);
    const lateBeforeMs = roll.atMs - LATE_MS;
    this.late = new Set(
      roll.nodes.flatMap(({ card, renewedAtMs }) => (renewedAtMs < lateBeforeMs ? card.id : [])),
    );
    this.isInTouch = true;
    this.renewedAtMs = askedAtMs;
    if (lost) this.emit("return", lost);
  }

  /** A node that has left meanwhile stays out. */
  private stand(standing: "listed" | "unsure"): void {
    if (this.standing !== "outside") this.standing = standing;
  }
}
