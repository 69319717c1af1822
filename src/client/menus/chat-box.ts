import * as z from "zod/mini";
import { LONGEST_CHAT, TYPING_EVERY_MS } from "../../protocol/chat.ts";
import type { ChatNews, ChatRequest } from "../../protocol/room-messages.ts";
import { buttonElement, element, setText } from "../dom.ts";
import { keep, kept } from "../storage.ts";

const MOST_LINES = 60;

/** The site keeps the same list. */
const mutedNames = (): string[] => z.array(z.string()).safeParse(kept("localStorage", "muted")).data ?? [];

/** A room's chat. Closed, it shows each new line for a while and takes no clicks. The `/` key opens it. */
export class ChatBox {
  readonly root: HTMLElement;
  private readonly send: (request: ChatRequest) => void;
  private readonly toggle = buttonElement("", () => this.setOpen(!this.isOpen), "tf-chat-button");
  private readonly lines = element("div", "tf-chat-lines");
  private readonly status = element("p", "");
  private readonly mutes = element("div", "tf-chat-mutes");
  private readonly field = element("input", "");
  private readonly typingUntilMs = new Map<string, number>();
  private readonly listening = new AbortController();
  private others: readonly string[] = [];
  private typedAtMs = Number.NEGATIVE_INFINITY;
  private lastSent = "";

  constructor(send: (request: ChatRequest) => void) {
    const { field, toggle, lines } = this;
    this.send = send;
    Object.assign(toggle, { ariaLabel: "Chat", title: "Chat (/)", ariaExpanded: "false" });
    Object.assign(lines, { role: "log", ariaLabel: "Room chat" });
    Object.assign(field, { ariaLabel: "Message", maxLength: LONGEST_CHAT, dir: "auto", autocomplete: "off" });
    const form = element("form", "", field, element("button", "", "Send"));
    const box = element("section", "", this.mutes, lines, this.status, form);
    this.root = Object.assign(element("div", "tf-chat", toggle, box), { hidden: true });

    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    field.addEventListener("input", () => this.noteTyping());
    // No key that is pressed in here plays, or works a menu.
    this.root.addEventListener("keydown", (event) => {
      if (this.isOpen || event.key === "Enter" || event.key === " ") event.stopPropagation();
      if (event.key === "Escape") this.setOpen(false);
    });
    const { signal } = this.listening;
    addEventListener("keydown", (event) => this.openOn(event), { signal });
    addEventListener(
      "pointerdown",
      (event) => this.isOpen && !event.composedPath().includes(this.root) && this.setOpen(false),
      { signal },
    );
  }

  private get isOpen(): boolean {
    return this.toggle.ariaExpanded === "true";
  }

  /** `others` are the people at other pages who can write. With nobody to hear or be heard, it hides. */
  setCompany(others: readonly string[], spectators: number, canWrite: boolean): void {
    this.root.hidden = others.length + (canWrite ? spectators : 0) === 0 && !this.lines.hasChildNodes();
    this.field.disabled = !canWrite;
    this.field.placeholder = canWrite ? "Say something" : "Only players can write";
    if (others.join("\n") === this.others.join("\n")) return;
    this.others = others;
    this.mutes.replaceChildren(...others.map((name) => this.muteButton(name)));
  }

  hear(news: ChatNews): void {
    if (news.type !== "chat" && news.type !== "typing") {
      if (news.type === "notice") this.field.value ||= this.lastSent;
      this.addLine(element("p", "tf-chat-notice", news.text));
    } else if (mutedNames().includes(news.name)) return;
    else if (news.type === "typing")
      this.typingUntilMs.set(news.name, performance.now() + 2 * TYPING_EVERY_MS);
    else {
      this.typingUntilMs.set(news.name, 0);
      this.addLine(
        element("p", "", element("b", "", element("bdi", "", news.name)), " ", element("bdi", "", news.text)),
      );
    }
  }

  /** Call it often. */
  update(): void {
    const { typingUntilMs } = this;
    if (typingUntilMs.size === 0) return;
    for (const [name, untilMs] of typingUntilMs) if (untilMs <= performance.now()) typingUntilMs.delete(name);
    const [name] = typingUntilMs.keys();
    const who = typingUntilMs.size > 1 ? "Several people are" : `\u2068${name}\u2069 is`;
    setText(this.status, name === undefined ? "" : `${who} typing…`);
  }

  close(): void {
    this.listening.abort();
    this.root.remove();
  }

  private openOn(event: KeyboardEvent): void {
    const isTaken = event.defaultPrevented || event.target instanceof HTMLInputElement;
    if (event.key !== "/" || isTaken || this.root.hidden) return;
    event.preventDefault();
    this.setOpen(true);
  }

  private setOpen(open: boolean): void {
    this.toggle.ariaExpanded = String(open);
    this.lines.scrollTop = this.lines.scrollHeight;
    if (open) this.field.focus();
    else if (document.activeElement instanceof HTMLElement && this.root.contains(document.activeElement))
      document.activeElement.blur();
  }

  /** Enter on an empty line goes back to the game. */
  private submit(): void {
    const text = this.field.value.trim();
    this.field.value = "";
    this.typedAtMs = Number.NEGATIVE_INFINITY;
    if (text === "") this.setOpen(false);
    else this.send({ type: "chat", text });
    this.lastSent = text;
  }

  private noteTyping(): void {
    if (performance.now() - this.typedAtMs < TYPING_EVERY_MS) return;
    this.typedAtMs = performance.now();
    this.send({ type: "typing" });
  }

  private addLine(line: HTMLElement): void {
    const { lines } = this;
    this.root.hidden = false;
    line.addEventListener("animationend", () => line.classList.add("tf-chat-old"));
    lines.append(line);
    if (lines.childElementCount > MOST_LINES) lines.firstElementChild?.remove();
    lines.scrollTop = lines.scrollHeight;
  }

  private muteButton(name: string): HTMLElement {
    const made = buttonElement("Mute ", () => {
      const rest = mutedNames().filter((other) => other !== name);
      made.ariaPressed = String(made.ariaPressed !== "true");
      keep("localStorage", "muted", made.ariaPressed === "true" ? [...rest, name] : rest);
    });
    made.append(element("bdi", "", name));
    made.ariaPressed = String(mutedNames().includes(name));
    return made;
  }
}
