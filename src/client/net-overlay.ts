import type { Guest } from "../room/guest.ts";
import type { LinkConditions } from "../transport/conditioner.ts";
import { buttonElement, element, setText } from "./dom.ts";
import { NetGraph } from "./net-graph.ts";

const SAMPLE_MS = 250;
const LINK_NAMES = { ws: "WebSocket", rtc: "WebRTC", udp: "UDP", memory: "Offline" };

export type AdjustableConditions = Record<keyof Pick<LinkConditions, "rttMs" | "jitterMs" | "loss">, number>;

function slider(
  label: string,
  unit: string,
  max: number,
  value: number,
  set: (value: number) => void,
): HTMLElement {
  const shown = element("output", "", `${value} ${unit}`);
  const input = element("input", "");
  Object.assign(input, {
    type: "range",
    min: "0",
    max: String(Math.max(max, value)),
    value: String(value),
    ariaLabel: label,
  });
  input.addEventListener("input", () => {
    shown.textContent = `${input.value} ${unit}`;
    set(input.valueAsNumber);
  });
  // With the focus left here, the arrow keys would move the slider and not the player.
  input.addEventListener("pointerup", () => input.blur());
  return element("div", "tf-graph", element("span", "", label), shown, input);
}

/** A chip with the link and its round trip. It opens, as does F2, into graphs and sliders that worsen the link. */
export class NetOverlay {
  readonly root: HTMLElement;
  private readonly chip: HTMLButtonElement;
  private readonly panel: HTMLElement;
  private readonly graphs = {
    roundTrip: new NetGraph("Round trip", "ms", 100, "#ffc44d"),
    loss: new NetGraph("Loss", "%", 10, "#ff7b7b"),
    down: new NetGraph("Down", "B/s", 1000, "#5cb8ff"),
    up: new NetGraph("Up", "B/s", 1000, "#6fe0b0"),
    rollback: new NetGraph("Rollback depth", "ticks", 8, "#c79bff"),
  };
  private last = { atMs: 0, down: 0, up: 0, rollbacks: 0, ticks: 0 };

  constructor(conditions: AdjustableConditions, open: boolean) {
    const set =
      (key: keyof AdjustableConditions, scale = 1) =>
      (value: number): void => {
        conditions[key] = value * scale;
      };
    this.panel = element(
      "div",
      "tf-net-panel",
      ...Object.values(this.graphs).map(({ root }) => root),
      slider("Add delay", "ms", 500, conditions.rttMs, set("rttMs")),
      slider("Add jitter", "ms", 100, conditions.jitterMs, set("jitterMs")),
      slider("Add loss", "%", 50, Math.round(conditions.loss * 100), set("loss", 0.01)),
    );
    this.chip = buttonElement("Network", () => this.show(this.panel.hidden !== false));
    this.chip.title = "Network details (F2)";
    this.chip.addEventListener("pointerup", () => this.chip.blur());
    this.root = element("aside", "tf-net", this.chip, this.panel);
    this.root.ariaLabel = "Network";
    this.show(open);
    addEventListener("keydown", ({ code }) => code === "F2" && this.chip.click());
  }

  /** Call it every frame. */
  follow({ session, match }: Pick<Guest, "session" | "match">, nowMs: number): void {
    const { last, graphs } = this;
    if (nowMs - last.atMs < SAMPLE_MS) return;
    const { active, traffic } = session;
    const { count = 0, ticks = 0 } = match?.prediction?.rollbacks ?? {};
    const seconds = (nowMs - last.atMs) / 1000;
    const rttMs = active?.flight.quality.rttMs ?? 0;
    graphs.roundTrip.add(rttMs);
    graphs.loss.add(active ? 50 * (active.flight.quality.sendLoss.share + active.receipts.loss.share) : 0);
    graphs.down.add(Math.max(0, traffic.receivedBytes - last.down) / seconds);
    graphs.up.add(Math.max(0, traffic.sentBytes - last.up) / seconds);
    graphs.rollback.add(
      count > last.rollbacks ? Math.max(0, ticks - last.ticks) / (count - last.rollbacks) : 0,
    );
    this.last = { atMs: nowMs, down: traffic.receivedBytes, up: traffic.sentBytes, rollbacks: count, ticks };

    // Offline, the round trip is only how busy the page is.
    const delay = active?.link.kind === "memory" ? "" : ` · ${Math.round(rttMs)} ms`;
    setText(this.chip, active ? LINK_NAMES[active.link.kind] + delay : "No link");
    if (!this.panel.hidden) for (const graph of Object.values(graphs)) graph.draw();
  }

  private show(open: boolean): void {
    this.panel.hidden = !open;
    this.chip.ariaExpanded = String(open);
  }
}
