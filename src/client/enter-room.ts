import { type Chosen, choiceForms, picksBySeat } from "../sim/choice-form.ts";
import type { AdjustableConditions } from "./net-overlay.ts";
import { ownName } from "./own-name.ts";
import type { PageParts } from "./page.ts";
import type { PageSettings } from "./page-settings.ts";
import { RoomClient } from "./room-client.ts";
import { joinFromTab } from "./tab-join.ts";

/** Lists of picks are dealt round this many computer players, and then round again. */
const DEALT_BOTS = 12;

/**
 * Takes seats in the room that an address names, on the server or in a worker. It throws a sentence if it cannot.
 * An offline room goes on from that of `former`.
 */
export async function enterRoom(
  page: PageParts,
  address: PageSettings,
  conditions: AdjustableConditions,
  former?: RoomClient,
): Promise<RoomClient> {
  const { loaded, devices, build, version, files, paths } = page;
  const { room, watch, link, balanceMs, gather, seats } = address;
  const { max } = loaded.game.players;
  const forms = choiceForms(loaded);
  const deal = (picks: PageSettings["picks"], count: number): Chosen[] => {
    const dealt = picksBySeat(picks, count);
    return dealt.map((each) => forms.picks.parse(each, {}));
  };
  const opening = {
    gather,
    options: forms.options.parse(address.options, {}),
    picks: deal(address.picks, seats),
    botPicks: deal(address.botPicks, DEALT_BOTS),
  };
  const isSeatedOnline = !address.offline && room !== undefined && !watch;
  const name = await ownName(address.name, isSeatedOnline);
  const names = Array<string>(seats).fill(name);
  const common = { loaded, conditions, input: (index: number, seat: number) => devices.read(index, seat) };

  if (address.offline || room === undefined) {
    if (seats > max) throw new Error(`This game has only ${max} seats.`);
    const worker = former?.release() ?? new Worker(build.workerUrl, { type: "module" });
    return RoomClient.offline(common, worker, { ...opening, paths, files, names, bots: address.bots });
  }
  const join = { ...opening, version, room, names: watch ? [] : names, watch, bots: address.bots, balanceMs };
  return joinFromTab({ ...common, server: location.origin, join }, link);
}
