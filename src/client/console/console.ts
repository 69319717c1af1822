import { LONGEST_CONSOLE_LINE } from "../../protocol/room-messages.ts";
import type { Guest } from "../../room/guest.ts";
import type { Game } from "../../sim/game.ts";
import { messageOf } from "../../wire/message-of.ts";
import { string } from "../../wire/string-field.ts";
import { addStyle, element, setText } from "../dom.ts";
import type { Page } from "../page.ts";
import { keep, kept } from "../storage.ts";
import { CONSOLE_STYLE } from "./console-style.ts";
import { Entries } from "./entries.ts";
import { type Desk, declaredEntries, inspectorEntries } from "./game-entries.ts";
import { History } from "./history.ts";
import { Interpreter } from "./interpreter.ts";

const MOST_PRINTED = 200;
const WATCH_EVERY_MS = 100;
const TOKEN_KEY = "operator";

/** The console that drops over a game's page. It is fetched when it is first opened. */
export class Console implements Desk {
  private readonly page: Page;
  private readonly log = Object.assign(element("div", ""), { role: "log" });
  private readonly field = element("input", "");
  private readonly root = Object.assign(element("section", "tf-console", this.log, this.field), {
    ariaLabel: "Console",
    hidden: true,
  });
  private readonly watched = Object.assign(element("pre", "tf-watch"), {
    ariaLabel: "Watched values",
    role: "region",
    hidden: true,
  });
  private readonly history: History;
  private readonly interpreter: Interpreter;
  private watching: ReturnType<typeof setInterval> | undefined;

  constructor(page: Page) {
    addStyle(CONSOLE_STYLE);
    this.page = page;
    this.history = new History(this.game.name);
    const own = [...this.ownEntries().all.values(), ...inspectorEntries(this)];
    this.interpreter = new Interpreter(() => [
      ...own,
      ...declaredEntries(this),
      ...page.parts.console.all.values(),
    ]);
    Object.assign(this.field, {
      ariaLabel: "Command",
      maxLength: LONGEST_CONSOLE_LINE,
      autocomplete: "off",
      spellcheck: false,
    });
    this.root.addEventListener("keydown", (event) => this.press(event));
    document.body.append(this.root, this.watched);
    this.print("Type help for the commands. Tab completes, and the arrows recall.");
  }

  get game(): Game {
    return this.page.parts.loaded.game;
  }

  get guest(): Guest | undefined {
    return this.page.visit?.client.guest;
  }

  toggle(): void {
    this.root.hidden = !this.root.hidden;
    if (this.root.hidden) this.field.blur();
    else this.field.focus();
  }

  send(line: string): void {
    const { guest } = this;
    if (!guest) throw new Error("no match is being played");
    const token = kept("sessionStorage", TOKEN_KEY);
    guest.onConsole = ({ refusal }) => refusal && this.print(refusal, "tf-failed");
    guest.console(line, typeof token === "string" ? token : undefined);
  }

  watch(report: (() => string) | undefined): void {
    clearInterval(this.watching);
    this.watched.hidden = !report;
    if (!report) return;
    const show = (): void => {
      try {
        setText(this.watched, report());
      } catch (error) {
        setText(this.watched, messageOf(error));
      }
    };
    show();
    this.watching = setInterval(show, WATCH_EVERY_MS);
  }

  private ownEntries(): Entries {
    const entries = new Entries();
    entries.command(
      "help",
      {},
      { help: "list the commands and variables", run: () => this.interpreter.list() },
    );
    const clear = (): void => {
      this.log.replaceChildren();
      this.watch(undefined);
    };
    entries.command("clear", {}, { help: "empty the console, and stop watching", run: clear });
    const signIn = ({ token }: { token: string }): void => keep("sessionStorage", TOKEN_KEY, token || null);
    entries.command(
      "operator",
      { token: string(256) },
      { help: "send this token with each line for the host", run: signIn },
    );
    return entries;
  }

  /** No key that is pressed in here plays, or works a menu. */
  private press(event: KeyboardEvent): void {
    const { field } = this;
    const { key, code } = event;
    event.stopPropagation();
    if (event.isComposing) return;
    if (key === "Escape" || code === "Backquote") this.toggle();
    else if (key === "Enter") this.enter(field.value.trim());
    else if (key === "ArrowUp" || key === "ArrowDown")
      field.value = this.history.step(key === "ArrowUp" ? 1 : -1, field.value);
    else if (key === "Tab") {
      const { line, choices } = this.interpreter.complete(field.value);
      if (line === field.value && choices.length > 1) this.print(choices.join("  "));
      field.value = line;
    } else return;
    event.preventDefault();
  }

  private enter(line: string): void {
    this.field.value = "";
    if (line === "") return;
    // A token is neither shown nor remembered past this tab.
    const isSecret = /^operator\s/.test(line);
    if (!isSecret) this.history.add(line);
    this.print(`> ${isSecret ? "operator …" : line}`, "tf-typed");
    try {
      const text = this.interpreter.run(line);
      if (text) this.print(text);
    } catch (error) {
      this.print(messageOf(error), "tf-failed");
    }
  }

  private print(text: string, className = ""): void {
    const { log } = this;
    log.append(element("p", className, text));
    if (log.childElementCount > MOST_PRINTED) log.firstElementChild?.remove();
    log.scrollTop = log.scrollHeight;
  }
}
