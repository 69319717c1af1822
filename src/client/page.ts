import type { LoadedGame } from "../sim/game.ts";
import type { Fields } from "../wire/field.ts";
import { messageOf } from "../wire/message-of.ts";
import { openConsoleByKey } from "./console/console-key.ts";
import type { Entries } from "./console/entries.ts";
import { enterRoom } from "./enter-room.ts";
import type { Devices } from "./input/devices.ts";
import { busyToast, failurePanel } from "./menus/notices.ts";
import type { Shell } from "./menus/shell.ts";
import { titlePanel } from "./menus/title-panel.ts";
import { type AdjustableConditions, NetOverlay } from "./net-overlay.ts";
import { reloadForNewNodes, returnToLobby } from "./node-changes.ts";
import type { OfflineStart } from "./offline-messages.ts";
import { presetQuery, readPageSettings, titleQuery } from "./page-settings.ts";
import { acceptDrops } from "./replay/pick-file.ts";
import type { Screening } from "./replay/screening.ts";
import { liveSettings, type Settings, type SettingsStore } from "./settings.ts";
import type { Preset, Renderer, View } from "./view.ts";
import { Visit } from "./visit.ts";

const LONGEST_FRAME_SECONDS = 0.1;

/** What a build knows about the page that it made. */
export interface Build {
  readonly version: string;
  /** The script that runs `hostOffline` on the game's rules. */
  readonly workerUrl: string;
}

/** All that a page has made and loaded before it shows its title. */
export interface PageParts extends Pick<OfflineStart, "paths" | "files"> {
  readonly view: View;
  readonly build: Build;
  /** That of the game as it was loaded, with any content that the server has mounted. */
  readonly version: string;
  readonly loaded: LoadedGame;
  readonly renderer: Renderer<Fields, unknown>;
  readonly shell: Shell;
  readonly devices: Devices;
  readonly settings: SettingsStore;
  /** What the view has added to the console. */
  readonly console: Entries;
  /** Where other machines reach this server, if they can. */
  readonly sharedOrigin: string | undefined;
}

const currentQuery = (): URLSearchParams => new URLSearchParams(location.search);

function setQuery(query: URLSearchParams): void {
  history.replaceState(null, "", Object.assign(new URL(location.href), { search: query.toString() }));
}

/** A loaded game's page. It goes from the title to a room or a replay and back, and its address says where it is. */
export class Page {
  parts: PageParts;
  visit: Visit | undefined;
  private readonly overlay: NetOverlay;
  private readonly conditions: AdjustableConditions;
  private readonly viewSettings: Settings;
  private screening: Screening | undefined;
  /** The replay that was last asked for, which may still be loading. */
  private wanted: string | File | undefined;
  private atTitle = false;
  private broken = false;
  private rejoining = false;
  /** A visit that took over after a save, until it has something to show. The last picture stays meanwhile. */
  private arriving: Visit | undefined;
  private drawnAtMs = performance.now();
  private matches: { count: number; last?: object } = { count: 0 };

  constructor(parts: PageParts) {
    const { conditions, showsNetwork } = readPageSettings(currentQuery());
    this.parts = parts;
    this.conditions = conditions;
    this.viewSettings = liveSettings(parts.settings);
    this.overlay = new NetOverlay(conditions, showsNetwork);
    document.body.append(this.overlay.root);
    parts.shell.onCue = (cue) => parts.renderer.onMenu?.(cue);
    this.setVisit(undefined);
    this.followAddress();
    acceptDrops(
      () => !this.broken && (this.atTitle || this.wanted !== undefined),
      (file) => this.watch(file),
    );
    openConsoleByKey(this);
    reloadForNewNodes();
    requestAnimationFrame(this.draw);
  }

  /** Whether the game has thrown, after which only a reload helps. */
  get isBroken(): boolean {
    return this.broken;
  }

  /** Changes to newer content, and takes the same seats again. The old visit stays on the screen until then. */
  async rejoin(content: Partial<PageParts>): Promise<void> {
    const { visit } = this;
    this.parts = { ...this.parts, ...content };
    if (!visit) return this.followAddress();
    const address = readPageSettings(currentQuery());
    this.rejoining = true;
    try {
      const client = await enterRoom(this.parts, address, this.conditions, visit.client);
      if (this.visit === visit) {
        this.arriving = new Visit(this, client, address.offline ? undefined : address.room, true);
        this.setVisit(this.arriving);
      } else client.leave();
      visit.client.leave();
    } finally {
      this.rejoining = false;
    }
  }

  /** Opens a new room. */
  start(preset: Omit<Preset, "label">): void {
    setQuery(presetQuery(currentQuery(), preset));
    this.followAddress();
  }

  /** Shows a replay, given as a match's id or a file. The code for that is fetched only now. */
  watch(source: string | File): void {
    if (source instanceof File) setQuery(titleQuery(currentQuery()));
    const { shell } = this.parts;
    this.setVisit(undefined);
    this.wanted = source;
    this.atTitle = false;
    shell.show(busyToast("Loading the replay"));
    const show = async (): Promise<void> => {
      const { Screening } = await import("./replay/screening.ts");
      const screening = await Screening.open(this, source);
      if (this.wanted !== source || this.broken) return;
      this.screening = screening;
      shell.show(screening.panel);
      shell.setMenu(() => screening.openMenu());
      Object.assign(globalThis, { trifulca: screening });
    };
    show().catch((error: unknown) => this.wanted === source && this.fail(messageOf(error)));
  }

  /** Returns to the title. */
  leave(): void {
    this.visit?.leave();
    this.setVisit(undefined);
    setQuery(titleQuery(currentQuery()));
    this.followAddress();
  }

  /** Keeps the count of local players in the address, for a reload that finds its seats gone. */
  noteSeats(count: number): void {
    const query = currentQuery();
    if (count > 1) query.set("seats", String(count));
    else query.delete("seats");
    setQuery(query);
  }

  /** Call it several times a tick, on a timer that a hidden tab keeps. */
  update(): void {
    this.guard(() => {
      this.visit?.update();
      const client = this.visit?.client;
      const ending = client?.guest.session.ending;
      if (!ending || this.rejoining) return;
      this.fail(ending.reason);
      if (client.node) void returnToLobby(client.node, ending.reason);
    });
  }

  /** Runs what may call the game's code. After an exception there, the page only says so. */
  guard(work: () => void): void {
    if (this.broken) return;
    try {
      work();
    } catch (error) {
      console.error(error);
      this.broken = true;
      this.fail(this.screening?.explain(error) ?? `The game ran into an error: ${messageOf(error)}`);
    }
  }

  private followAddress(): void {
    const { shell } = this.parts;
    const address = readPageSettings(currentQuery());
    this.wanted = undefined;
    if (address.replay !== undefined) {
      this.watch(address.replay);
      return;
    }
    this.atTitle = address.room === undefined && !address.offline;
    shell.show(this.atTitle ? titlePanel(this) : busyToast("Connecting"));
    if (this.atTitle) return;
    enterRoom(this.parts, address, this.conditions).then(
      (client) =>
        this.broken
          ? client.leave()
          : this.setVisit(new Visit(this, client, address.offline ? undefined : address.room)),
      (error: unknown) => this.fail(messageOf(error)),
    );
  }

  private setVisit(visit: Visit | undefined): void {
    this.visit?.close();
    this.visit = visit;
    this.screening = undefined;
    this.overlay.root.hidden = !visit;
    this.parts.shell.closeDialogs();
    this.parts.shell.setMenu(visit && (() => visit.openMenu()));
    // For the browser's console: `trifulca.guest.match.world` is the predicted world.
    Object.assign(globalThis, { trifulca: visit?.client });
  }

  private fail(message: string): void {
    const client = this.visit?.client;
    client?.leave();
    this.setVisit(undefined);
    Object.assign(globalThis, { trifulca: client });
    const heading = this.wanted === undefined ? undefined : "Unable to show the replay";
    this.parts.shell.show(failurePanel(message, this.broken ? undefined : () => this.leave(), heading));
  }

  private readonly draw = (): void =>
    this.guard(() => {
      requestAnimationFrame(this.draw);
      const { visit, matches } = this;
      const { shell, renderer, settings } = this.parts;
      const nowMs = performance.now();
      const guest = visit?.client.guest;
      if (visit) visit.scene = guest?.frame(visit.client.nowMs);
      if (visit?.scene || (guest?.room && guest.room.phase !== "playing")) this.arriving = undefined;
      if (visit && (visit === this.arriving || visit.client.isMoving)) return;
      const replayed = this.screening?.frame(nowMs - this.drawnAtMs);
      const match = replayed?.scene ?? guest?.match;
      if (match && match !== matches.last) matches.count++;
      matches.last = match;
      settings.noteFrame(nowMs - this.drawnAtMs);
      renderer.draw(replayed?.scene ?? visit?.scene, {
        width: shell.container.clientWidth,
        height: shell.container.clientHeight,
        uncovered: shell.uncovered,
        deltaSeconds: Math.min(LONGEST_FRAME_SECONDS, replayed?.seconds ?? (nowMs - this.drawnAtMs) / 1000),
        phase: guest?.room?.phase ?? (this.atTitle ? "title" : "waiting"),
        paused: visit?.client.paused ?? false,
        settings: this.viewSettings,
        match: matches.count,
        ...replayed?.frame,
      });
      this.drawnAtMs = nowMs;
      if (guest) this.overlay.follow(guest, nowMs);
    });
}
