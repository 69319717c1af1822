import { SENT_BACK_PARAMETER, sentBackReason } from "../../src/protocol/sent-back.ts";
import { notify } from "../kit/notices.tsx";

/** Longer than other notices: the page may have come here while its player looked away. */
const SHOWN_MS = 60_000;

/** Tells a player whose room has closed with its server why they are in the lobby. A reload does not tell them again. */
export function sayWhySentBack(): void {
  const url = new URL(location.href);
  const reason = sentBackReason(url.searchParams.get(SENT_BACK_PARAMETER));
  if (reason === undefined) return;
  notify("news", reason, SHOWN_MS);
  url.searchParams.delete(SENT_BACK_PARAMETER);
  history.replaceState(history.state, "", url);
}
