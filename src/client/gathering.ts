import type { RoomStatus } from "../protocol/room-messages.ts";
import { expectedStatus } from "../room/expected-status.ts";
import type { ChoiceList, Chosen } from "../sim/choice-form.ts";
import { copyText } from "./clipboard.ts";
import { codeName, mainCodeNames } from "./input/key-names.ts";
import { type Device, MOST_PAGE_SEATS } from "./input/local-seats.ts";
import { isDirection, joinKeys, type MenuAction, type MenuPress, menuButtons } from "./input/menu-press.ts";
import type { SetupRoom, SetupSeat } from "./setup-room.ts";
import type { Visit } from "./visit.ts";

const SCHEME_NAMES = { alone: "Keyboard", right: "Keyboard, right", left: "Keyboard, left" };

/** One stay in a room's set-up, as both the engine's panel and a view's own see it. */
export class Gathering implements SetupRoom {
  private readonly visit: Visit;
  private readonly ended = new AbortController();
  private readonly changeListeners: (() => void)[] = [];
  private readonly menuListeners: ((seat: number, action: MenuAction) => boolean)[] = [];
  private told: RoomStatus;
  private seen: readonly unknown[] = [];

  constructor(visit: Visit, status: RoomStatus) {
    this.visit = visit;
    this.told = status;
  }

  private get room(): RoomStatus {
    const { room, unheard } = this.visit.client.guest;
    if (room?.phase === "waiting") this.told = room;
    return expectedStatus(this.told, unheard);
  }

  get seats(): SetupSeat[] {
    const { room, visit } = this;
    return room.seats.map(({ seat, name, bot, ready, connected, picks }) => {
      const local = room.yours.includes(seat);
      const device = visit.parts.devices.seats.deviceOf(seat);
      const held = { device: local ? this.nameOf(device) : undefined, buttons: this.buttonsOf(device) };
      const colour = visit.colourOf(room, seat);
      return {
        seat,
        name,
        bot,
        local,
        ...held,
        keys: this.keysOf(device),
        ready,
        connected,
        leads: seat === room.leader,
        colour,
        picks,
      };
    });
  }

  get options(): Chosen {
    return this.room.options;
  }

  get optionLists(): readonly ChoiceList[] {
    return this.visit.forms.options.lists;
  }

  get pickLists(): readonly ChoiceList[] {
    return this.visit.forms.picks.lists;
  }

  get leads(): boolean {
    const { leader, yours, seats } = this.room;
    return leader === undefined ? seats.every(({ bot }) => bot) : yours.includes(leader);
  }

  get invitation(): SetupRoom["invitation"] {
    return this.visit.invitation;
  }

  get signal(): AbortSignal {
    return this.ended.signal;
  }

  get status(): string {
    const { seats, startsInSeconds, gathering } = this.room;
    if (startsInSeconds !== undefined) return `Starting in ${startsInSeconds}.`;
    if (!gathering) return "The match starts as soon as there are enough players.";
    const missing = this.visit.parts.view.game.players.min - seats.length;
    if (missing > 0 && !this.invitation) return "The computer fills in if nobody else joins.";
    if (missing > 0) return `${missing === 1 ? "One more player is" : `${missing} more players are`} needed.`;
    const awaited = seats.filter(({ ready, connected }) => !ready || !connected).map(({ name }) => name);
    if (awaited.length === 0) return "Starting.";
    const anyReady = seats.some(({ ready, bot }) => ready && !bot);
    return anyReady
      ? `Waiting for ${new Intl.ListFormat("en").format(awaited)}.`
      : "The match starts when everyone is ready.";
  }

  get joinHint(): string | undefined {
    if (!this.hasSpace) return undefined;
    const { bindings, seats, prefersTouch } = this.visit.parts.devices;
    const [leftKey] = seats.seatOf("left") === undefined ? joinKeys(bindings) : [];
    const key = prefersTouch ? undefined : seats.seatOf("right") === undefined ? "Enter" : leftKey;
    return `To join, press ${key ? `${codeName("left", key)}, or ` : ""}a button on a gamepad.`;
  }

  private get hasSpace(): boolean {
    const { yours, seats, gathering } = this.room;
    const people = seats.filter(({ bot }) => !bot).length;
    return (
      gathering &&
      yours.length > 0 &&
      yours.length < MOST_PAGE_SEATS &&
      people < this.visit.parts.view.game.players.max
    );
  }

  setPick(seat: number, given: Partial<Chosen>): void {
    const picks = this.visit.forms.picks.parse(given, {});
    if (this.isOurs(seat)) this.visit.ask({ type: "pick", seat, picks });
  }

  setOption(given: Partial<Chosen>): void {
    const options = this.visit.forms.options.parse(given, {});
    if (this.leads) this.visit.ask({ type: "options", options });
  }

  setReady(seat: number, ready: boolean): void {
    if (this.room.yours.includes(seat)) this.visit.ask({ type: "ready", seat, ready });
  }

  addBot(given?: Partial<Chosen>): void {
    this.visit.ask({ type: "addBot", picks: this.visit.forms.picks.parse(given, {}) });
  }

  addSeat(): void {
    this.join(undefined);
  }

  removeSeat(seat: number): void {
    this.visit.ask({ type: "removeSeat", seat });
  }

  async copyInvitation(): Promise<boolean> {
    return this.invitation !== undefined && copyText(this.invitation.url);
  }

  openMenu(): void {
    this.visit.openMenu();
  }

  leave(): void {
    this.visit.page.leave();
  }

  onChange(listener: () => void): void {
    this.changeListeners.push(listener);
  }

  onMenu(listener: (seat: number, action: MenuAction) => boolean): void {
    this.menuListeners.push(listener);
  }

  /** Tells the listeners, if anything has changed. */
  update(): void {
    const { guest } = this.visit.client;
    const { seats, bindings, prefersTouch } = this.visit.parts.devices;
    const now = [guest.room, guest.unheard, seats.revision, bindings.table, prefersTouch];
    if (now.every((value, index) => value === this.seen[index])) return;
    this.seen = now;
    for (const listener of this.changeListeners) listener();
  }

  /** Returns whether the press was used up: to take a seat, or by a listener. */
  press({ device, action, joins }: MenuPress): boolean {
    const { seats } = this.visit.parts.devices;
    if (action === "escape") return false;
    const isNew = seats.seatOf(device) === undefined;
    const seat = seats.claim(device);
    if (seat === undefined) return joins && this.join(device);
    if (action === undefined || (isNew && !isDirection(action))) return true;
    if (action !== "start") return this.menuListeners.some((listener) => listener(seat, action));
    this.setReady(seat, !this.room.seats.find((each) => each.seat === seat)?.ready);
    return true;
  }

  close(): void {
    this.ended.abort();
  }

  private join(device: Device | undefined): boolean {
    if (!this.hasSpace) return false;
    if (this.visit.parts.devices.seats.expect(device)) this.visit.ask({ type: "addSeat" });
    return true;
  }

  private isOurs(seat: number): boolean {
    const { yours, seats } = this.room;
    return yours.includes(seat) || (this.leads && seats.some((each) => each.seat === seat && each.bot));
  }

  private nameOf(device: Device | undefined): string {
    if (device === undefined) return "Needs a gamepad";
    if (typeof device === "number") return `Gamepad ${device + 1}`;
    const scheme = this.visit.parts.devices.schemeOf(device);
    return scheme === undefined || scheme === "pad" ? "Touch" : SCHEME_NAMES[scheme];
  }

  private keysOf(device: Device | undefined): SetupSeat["keys"] {
    const { devices } = this.visit.parts;
    const { bindings } = devices;
    const scheme = device === undefined ? undefined : devices.schemeOf(device);
    if (scheme === undefined) return undefined;
    return Object.fromEntries(
      bindings.controls.map((each) => [each.name, mainCodeNames(bindings, scheme, each)]),
    );
  }

  private buttonsOf(device: Device | undefined): SetupSeat["buttons"] {
    if (device === undefined || device === "touch") return undefined;
    if (typeof device === "number")
      return { confirm: codeName("pad", "south"), back: codeName("pad", "east") };
    if (device === "right") return { confirm: "Enter", back: "Backspace" };
    const { bindings } = this.visit.parts.devices;
    const key = (slot = ""): string => codeName("left", bindings.codes("left", slot)[0] ?? "");
    const { confirm, back } = menuButtons(bindings);
    return { confirm: key(confirm), back: key(back) };
  }
}
