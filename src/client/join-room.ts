import type { Game } from "../sim/game.ts";
import type { Fields } from "../wire/field.ts";
import { messageOf } from "../wire/message-of.ts";
import { JoinedRoom, type JoinOptions } from "./joined-room.ts";
import { joinRequestOf, loadRemoteGame } from "./remote-game.ts";
import { steadyTimer } from "./steady-timer.ts";
import { joinFromTab } from "./tab-join.ts";

/** How a page of your own joins. */
export interface PageJoinOptions<I extends Fields, Content> extends JoinOptions<I, Content> {
  /** The server's address, with its path if it is mounted under one. The default is the page's own origin. */
  readonly server?: string;
  /** With `rtc`, the default, play starts on WebSocket and moves to WebRTC when it can. */
  readonly link?: "ws" | "rtc";
}

/**
 * Joins a room from a page of your own, with none of the engine's menus. It resolves once the server has given the
 * seats, and otherwise rejects with words fit to show a player. A tab that is reloaded gets its seats back.
 */
export async function joinRoom<I extends Fields, Content>(
  rules: Game<I, Content>,
  options: PageJoinOptions<NoInfer<I>, NoInfer<Content>>,
): Promise<JoinedRoom<I, Content>> {
  const { input = () => ({}), link = "rtc", conditions } = options;
  const server = new URL(options.server ?? "/", location.href).href;
  const { loaded, assets, version } = await loadRemoteGame(server, rules);
  const client = await joinFromTab(
    { server, loaded, input, conditions, join: joinRequestOf(options, version) },
    link,
  );
  const stop = steadyTimer(() => {
    try {
      client.update();
    } catch (error) {
      client.guest.session.abort({
        cause: "closed",
        reason: `The game ran into an error: ${messageOf(error)}`,
      });
      throw error;
    } finally {
      if (client.guest.session.ending) stop();
    }
  });
  return new JoinedRoom(client, assets);
}
