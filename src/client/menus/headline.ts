import type { MatchTime } from "../../protocol/times.ts";
import { stopwatchText } from "../../sync/replay/time-text.ts";

interface Winner {
  readonly name: string;
  readonly bot: boolean;
}

const MOST_NAMED = 3;

function namesOf(winners: readonly Winner[]): string {
  // A name that may be in a right-to-left script is set apart, so as not to reorder the words around it.
  const apart = ({ name }: Winner): string => (/^[ -~]*$/.test(name) ? name : `\u2068${name}\u2069`);
  const bots = winners.filter(({ bot }) => bot).length;
  if (bots > 1 && bots === winners.length) return "The computers";
  const named = winners.filter(({ bot }) => !bot || bots === 1).map(apart);
  const parts = bots > 1 ? [...named, `${bots} computers`] : named;
  const shown = named.slice(0, MOST_NAMED - 1);
  const few = parts.length > MOST_NAMED ? [...shown, `${winners.length - shown.length} others`] : parts;
  return new Intl.ListFormat("en-GB").format(few);
}

/** How a finished match went, in a few words. A draw has no `winners`. */
export function headline(
  winners: readonly Winner[],
  { together, time }: { readonly together?: boolean; readonly time?: MatchTime },
): string {
  if (together && winners.length === 0) return "Not finished";
  if (together) return time ? `Finished in ${stopwatchText(time.ticks)}` : "Finished";
  if (winners.length === 0) return "A draw";
  const won = `${namesOf(winners)} ${winners.length === 1 ? "wins" : "win"}`;
  return time ? `${won} in ${stopwatchText(time.ticks)}` : won;
}
