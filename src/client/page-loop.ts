import type { Scene } from "../sync/scene.ts";
import type { Fields } from "../wire/field.ts";
import { messageOf } from "../wire/message-of.ts";
import type { NetOverlay } from "./net-overlay.ts";
import type { RoomFacts } from "./panels.ts";
import type { RoomClient } from "./room-client.ts";
import type { Shell } from "./shell.ts";
import { steadyTimer } from "./steady-timer.ts";
import type { Renderer } from "./view.ts";

const LONGEST_FRAME_SECONDS = 0.1;

export interface Page {
  readonly shell: Shell;
  readonly overlay: NetOverlay;
  readonly renderer: Renderer<Fields, unknown>;
  readonly facts: Omit<RoomFacts, "summary">;
}

/** Ticks on a timer and draws on animation frames, until the session ends or the game throws. */
export function runPage(client: RoomClient, { shell, overlay, renderer, facts }: Page): void {
  const { guest } = client;
  let scene: Scene | undefined;
  let running = true;
  let drawnAtMs = performance.now();
  const allFacts = { ...facts, summary: (seat: number) => scene && renderer.summary?.(scene, seat) };
  guest.onMessage = (message) => renderer.onMessage?.(message);

  const guarded = (work: () => void) => (): void => {
    if (!running) return;
    try {
      work();
      if (!guest.session.ending) return;
      shell.fail(guest.session.ending.reason);
    } catch (error) {
      console.error(error);
      shell.fail(`The game ran into an error: ${messageOf(error)}`);
    }
    running = false;
    client.leave();
    overlay.root.remove();
    stopTimer();
  };
  const stopTimer = steadyTimer(guarded(() => client.update()));
  const draw = guarded(() => {
    requestAnimationFrame(draw);
    const nowMs = performance.now();
    scene = guest.frame(nowMs);
    renderer.draw(scene, {
      width: shell.container.clientWidth,
      height: shell.container.clientHeight,
      uncovered: shell.uncovered,
      deltaSeconds: Math.min(LONGEST_FRAME_SECONDS, (nowMs - drawnAtMs) / 1000),
      phase: guest.room?.phase ?? "waiting",
      match: guest.room?.match ?? 0,
    });
    drawnAtMs = nowMs;
    shell.follow(guest, allFacts, nowMs);
    overlay.follow(guest, nowMs);
  });
  draw();
}
