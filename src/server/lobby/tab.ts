import type { Logger } from "pino";
import * as z from "zod/mini";
import type { User } from "../../protocol/accounts.ts";
import { LOBBY_CLOSE, LobbyRequest } from "../../protocol/lobby.ts";
import { RateLimit } from "../../room/rate-limit.ts";
import { Refused, SERVER_ERROR } from "../refused.ts";
import { encode } from "./bulletin.ts";

const MESSAGE_RATE = { perSecond: 10, burst: 40 } as const;
/** Malformed messages, and those over the rate, that are answered before the socket is closed. */
const OFFENCE_RATE = { perSecond: 0.1, burst: 10 } as const;

const BOOKINGS: readonly LobbyRequest["type"][] = ["createRoom", "accept", "search"];

const Numbered = z.object({ id: z.int() });

/** A lobby socket, as the lobby uses it. */
export interface TabLink {
  /** Sends one message, made of these pieces of text. */
  send(...pieces: Buffer[]): void;
  /** The link's owner then reports the end, as it does any other. */
  close(code: number, reason: string): void;
  /** Who the socket's cookie stands for by now. */
  identify(): Promise<User | undefined>;
  /** Counts a request that leads to a new room, and throws if its address has made too many. */
  countBooking?(): void;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function explain([issue]: readonly z.core.$ZodIssue[]): string {
  if (issue?.code === "unrecognized_keys")
    return `This request has no field "${issue.keys[0]?.slice(0, 40)}".`;
  const isOfNoType = !issue || issue.path.length === 0 || issue.path[0] === "type";
  return isOfNoType ? "A request must be a JSON object of a known type." : issue.message;
}

/** One page's connection. It checks each message, and has the requests done and answered in order. */
export class Tab {
  readonly link: TabLink;
  readonly user: User | undefined;
  /** When it connected or last asked for something. */
  usedAtMs = performance.now();
  private readonly act: (user: User, request: LobbyRequest) => Promise<void>;
  private readonly log: Logger;
  private readonly messages = new RateLimit(MESSAGE_RATE.perSecond, MESSAGE_RATE.burst);
  private readonly offences = new RateLimit(OFFENCE_RATE.perSecond, OFFENCE_RATE.burst);
  private queue = Promise.resolve();

  constructor(link: TabLink, user: User | undefined, act: Tab["act"], log: Logger) {
    this.link = link;
    this.user = user;
    this.act = act;
    this.log = log;
  }

  /** `undefined` stands for a message that is not text. */
  receive(text: string | undefined): void {
    const json = parseJson(text ?? "");
    const id = Numbered.safeParse(json).data?.id;
    const { data: request, error } = LobbyRequest.safeParse(json);
    if (!this.messages.allows(performance.now())) this.offend(id, "Too many messages were sent at once.");
    else if (!request) this.offend(id, explain(error.issues));
    else {
      this.usedAtMs = performance.now();
      this.queue = this.queue.then(() => this.answer(request));
    }
  }

  /** Closes the socket if its cookie no longer stands for the same user under the same name. */
  async checkSession(): Promise<void> {
    const now = await this.link.identify();
    const { user } = this;
    if (now?.id !== user?.id || now?.name !== user?.name || now?.guest !== user?.guest)
      this.link.close(LOBBY_CLOSE.sessionChanged, "Your session has changed.");
  }

  private offend(id: number | undefined, error: string): void {
    if (this.offences.allows(performance.now())) this.link.send(encode({ type: "reply", id, error }));
    else this.link.close(LOBBY_CLOSE.refused, `Too many messages were refused. ${error}`);
  }

  private async answer(request: LobbyRequest): Promise<void> {
    let error: string | undefined;
    try {
      if (!this.user) throw new Refused(401, "Choose a name first.");
      if (BOOKINGS.includes(request.type)) this.link.countBooking?.();
      await this.act(this.user, request);
    } catch (cause) {
      if (!(cause instanceof Refused))
        this.log.error({ err: cause, type: request.type }, "a lobby request failed");
      error = cause instanceof Refused ? cause.message : SERVER_ERROR;
    }
    if (request.type !== "typing") this.link.send(encode({ type: "reply", id: request.id, error }));
  }
}
