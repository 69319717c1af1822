import type { RoomRequest, RoomStatus } from "../protocol/room-messages.ts";
import { type ChoiceForms, choiceForms } from "../sim/choice-form.ts";
import type { Scene } from "../sync/scene.ts";
import { noteOwnTime } from "./best-times.ts";
import { Gathering } from "./gathering.ts";
import { ChatBox } from "./menus/chat-box.ts";
import { menuPanel } from "./menus/menu-panel.ts";
import { absence, busyToast, hintToast } from "./menus/notices.ts";
import { resultsPanel } from "./menus/results-panel.ts";
import { setupPanel } from "./menus/setup-panel.ts";
import type { Panel } from "./menus/shell.ts";
import type { Page, PageParts } from "./page.ts";
import type { RoomClient } from "./room-client.ts";
import { seatColour } from "./seat-colour.ts";
import type { SetupRoom } from "./setup-room.ts";
import { keep, kept } from "./storage.ts";

/** The host sends at least one packet a second, even in a room that is only waiting. */
const SILENT_MS = 2000;

function wasReloaded(): boolean {
  const [arrival] = performance.getEntriesByType("navigation");
  return arrival instanceof PerformanceNavigationTiming && arrival.type !== "navigate";
}

/** A page's stay in one room: it shows the panel that fits the room, and keeps the page's seats on their devices. */
export class Visit {
  readonly page: Page;
  readonly parts: PageParts;
  readonly client: RoomClient;
  readonly forms: ChoiceForms;
  scene: Scene | undefined;
  /** Undefined offline. */
  private readonly code: string | undefined;
  private readonly devicesKey: string;
  private readonly chat = new ChatBox((request) => this.client.guest.chat(request));
  private shown: string | undefined;
  private followed: RoomStatus | undefined;
  private savedRevision = 0;

  /** With `resumes`, players keep the devices that they had in the last visit. */
  constructor(page: Page, client: RoomClient, code: string | undefined, resumes = false) {
    const { parts } = page;
    this.page = page;
    this.parts = parts;
    this.client = client;
    this.code = code;
    this.forms = choiceForms(parts.loaded);
    this.devicesKey = `devices/${parts.view.game.name}/${code ?? ""}`;
    parts.devices.seats.enter(resumes || wasReloaded() ? kept("sessionStorage", this.devicesKey) : undefined);
    client.guest.onMessage = (message) => parts.renderer.onMessage?.(message);
    client.guest.onChat = (news) => this.chat.hear(news);
    parts.shell.addOverlay(this.chat.root);
  }

  /** The game and the room, as a heading. */
  get place(): string {
    return `${this.parts.view.game.title} · ${this.code === undefined ? "offline" : `room ${this.code}`}`;
  }

  get invitation(): SetupRoom["invitation"] {
    const { code, parts } = this;
    if (code === undefined) return undefined;
    // Whoever follows the link after the room has closed opens one of the same kind.
    const query = `?room=${code}${this.client.guest.room?.gathering ? "&setup=1" : ""}`;
    const url = `${parts.sharedOrigin ?? location.origin}${location.pathname}${query}`;
    return { code, url, reachable: parts.sharedOrigin !== undefined };
  }

  ask(request: RoomRequest): void {
    this.client.guest.ask(request);
  }

  colourOf({ seats, options }: RoomStatus, seat: number): string {
    const picks = seats.find((each) => each.seat === seat)?.picks ?? this.forms.picks.defaults;
    return seatColour(this.parts.view, seat, picks, options);
  }

  openMenu(): void {
    this.parts.shell.open(menuPanel(this));
  }

  /** Call it several times a tick. */
  update(): void {
    const { client, parts } = this;
    client.pause(parts.shell.hasDialog && client.guest.room?.phase === "playing");
    this.followSeats();
    client.update();
    // That may have brought a new status, and its panel names each seat's device.
    this.followSeats();
    this.chat.update();
    if (!client.isMoving) this.showPanel();
  }

  leave(): void {
    this.client.leave();
    this.parts.devices.seats.enter([]);
    keep("sessionStorage", this.devicesKey, null);
  }

  /** Takes down what it has put on the page. */
  close(): void {
    this.chat.close();
  }

  private followSeats(): void {
    const { room, unheard } = this.client.guest;
    const { devices, shell } = this.parts;
    if (!room) return;
    if (room !== this.followed) {
      if (this.followed && room.seats.length > this.followed.seats.length) shell.onCue("join");
      devices.seats.follow(room.yours, unheard.length === 0);
      if (room.yours.length !== (this.followed?.yours.length ?? 0)) this.page.noteSeats(room.yours.length);
      const others = room.seats.filter(({ seat, bot }) => !bot && !room.yours.includes(seat));
      this.chat.setCompany(
        others.map(({ name }) => name),
        room.spectators,
        room.yours.length > 0,
      );
      noteOwnTime(this.parts.view.game.name, room);
      this.followed = room;
    }
    if (devices.seats.revision === this.savedRevision) return;
    this.savedRevision = devices.seats.revision;
    keep("sessionStorage", this.devicesKey, devices.seats);
  }

  private showPanel(): void {
    const { room, session } = this.client.guest;
    const { players, result } = this.parts.view.game;
    // In an endless game, comings and goings decide nothing.
    const away = room?.phase === "playing" && result ? absence(room) : undefined;
    const isEnough =
      this.code === undefined ||
      (room?.seats ?? []).filter(({ connected }) => connected).length >= players.min;
    const isAboutToStart = room?.phase === "waiting" && !room.gathering && isEnough;
    if (!room || isAboutToStart) this.showOnce("connecting", () => busyToast("Connecting"));
    else if (
      this.code !== undefined &&
      (!session.active || session.silenceMs(this.client.nowMs) > SILENT_MS)
    ) {
      this.showOnce("reconnecting", () => busyToast("Connection lost. Reconnecting"));
    } else if (away) this.showOnce(away, () => busyToast(away));
    else {
      const make = {
        waiting: () => this.setupScreen(room),
        playing: () => hintToast(this, room),
        finished: () => resultsPanel(this, room),
      };
      this.showOnce(`${room.phase} ${room.match} ${room.gathering}`, make[room.phase]);
    }
  }

  private setupScreen(room: RoomStatus): Panel {
    const gathering = new Gathering(this, room);
    const own = room.gathering ? this.parts.renderer.setup?.(gathering) : undefined;
    return {
      root: own ?? setupPanel(this, gathering, room.gathering),
      isViews: own !== undefined,
      update: () => gathering.update(),
      press: room.gathering ? (press) => gathering.press(press) : undefined,
      close: () => gathering.close(),
    };
  }

  private showOnce(key: string, make: () => Panel): void {
    if (key === this.shown) return;
    this.shown = key;
    this.parts.shell.show(make());
  }
}
