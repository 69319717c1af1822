import type { Logger } from "pino";
import * as z from "zod/mini";
import { Refused, SERVER_ERROR } from "../refused.ts";
import type { Hub } from "./hub.ts";

const ANSWER_WITHIN_MS = 4000;
/** The id of a request that wants no answer. */
const ONE_WAY = 0;

/** One kind of request between nodes. Requests and answers travel as JSON. */
export interface Topic<Request, Answer> {
  readonly name: string;
  readonly request: z.ZodMiniType<Request>;
  readonly answer: z.ZodMiniType<Answer>;
}

/** A node did not answer. It may yet have done what was asked, unless it was not even listening. */
export class Silent extends Refused {
  readonly wasListening: boolean;

  constructor(wasListening: boolean) {
    super(503, "The server that was asked does not answer. Try again in a moment.");
    this.wasListening = wasListening;
  }
}

const body = z.optional(z.unknown());
const Letter = z.discriminatedUnion("type", [
  z.object({ type: z.literal("request"), id: z.int(), from: z.string(), topic: z.string(), body }),
  z.object({ type: z.literal("answer"), id: z.int(), body }),
  z.object({ type: z.literal("refusal"), id: z.int(), status: z.int(), error: z.string() }),
]);
type Letter = z.infer<typeof Letter>;
type Reply = Exclude<Letter, { type: "request" }>;

/** One node's requests to the others, and its answers to theirs. */
export class Mail {
  private readonly node: string;
  private readonly hub: Hub;
  private readonly log: Logger;
  private readonly handlers = new Map<string, (request: unknown) => unknown>();
  private readonly awaited = new Map<number, (reply: Reply) => void>();
  private lastId = 0;

  constructor(node: string, hub: Hub, log: Logger) {
    this.node = node;
    this.hub = hub;
    this.log = log;
  }

  /** A `Refused` that the handler throws is thrown at whoever asked. */
  answer<Request, Answer>(
    topic: Topic<Request, Answer>,
    handler: (request: Request) => Answer | Promise<Answer>,
  ): void {
    this.handlers.set(topic.name, (request) => handler(topic.request.parse(request)));
  }

  /** It throws `Refused`, of which `Silent` and `Away` are kinds. A node can always ask itself. */
  async ask<Request, Answer>(node: string, topic: Topic<Request, Answer>, request: Request): Promise<Answer> {
    const { name, answer } = topic;
    return answer.parse(
      await (node === this.node ? this.handle(name, request) : this.post(node, name, request)),
    );
  }

  /** Writes to another node, with no answer and no word if the letter is lost. */
  tell<Request>(node: string, { name }: Topic<Request, null>, request: Request): void {
    const letter: Letter = { type: "request", id: ONE_WAY, from: this.node, topic: name, body: request };
    this.hub.send(node, JSON.stringify(letter)).catch(() => {});
  }

  receive(text: string): void {
    this.read(text).catch((error: unknown) => {
      if (!(error instanceof Refused))
        this.log.error({ err: error }, "a letter from a node could not be read");
    });
  }

  private async read(text: string): Promise<void> {
    const letter = Letter.parse(JSON.parse(text));
    if (letter.type !== "request") return this.awaited.get(letter.id)?.(letter);
    const { id, from, topic } = letter;
    let reply: Reply;
    try {
      reply = { type: "answer", id, body: await this.handle(topic, letter.body) };
    } catch (error) {
      if (!(error instanceof Refused)) this.log.error({ err: error, topic }, "a node's request failed");
      const refusal = error instanceof Refused ? error : new Refused(500, SERVER_ERROR);
      reply = { type: "refusal", id, status: refusal.statusCode, error: refusal.message };
    }
    if (id !== ONE_WAY) await this.hub.send(from, JSON.stringify(reply));
  }

  private handle(topic: string, request: unknown): unknown {
    const handler = this.handlers.get(topic);
    if (!handler) throw new Refused(501, `That server does not know the request "${topic}".`);
    return handler(request);
  }

  private async post(node: string, topic: string, request: unknown): Promise<unknown> {
    const id = ++this.lastId;
    const letter: Letter = { type: "request", id, from: this.node, topic, body: request };
    let timer: NodeJS.Timeout | undefined;
    const replied = new Promise<Reply | undefined>((resolve) => {
      this.awaited.set(id, resolve);
      timer = setTimeout(() => resolve(undefined), ANSWER_WITHIN_MS).unref();
    });
    try {
      if (!(await this.hub.send(node, JSON.stringify(letter)))) throw new Silent(false);
      const reply = await replied;
      if (!reply) throw new Silent(true);
      if (reply.type === "refusal") throw new Refused(reply.status, reply.error);
      return reply.body;
    } finally {
      clearTimeout(timer);
      this.awaited.delete(id);
    }
  }
}
