/** Why a room was closed along with its server. A page that is told one of these goes to the lobby, which repeats it. */
export const SENT_BACK = {
  restart: "Your room has closed, because its server is restarting.",
  cut: "The server had to restart before your match was over. The match counts for nobody.",
  stopped: "The server has stopped.",
  lost: "The server that hosted your room went down. If a match was running, it counts for nobody.",
} as const;

/** The lobby's address names a reason by its key, so that no link can put words of its own on the page. */
export const SENT_BACK_PARAMETER = "back";

export function sentBackKey(reason: string): string | undefined {
  return Object.entries(SENT_BACK).find(([, text]) => text === reason)?.[0];
}

export function sentBackReason(key: string | null): string | undefined {
  return Object.entries(SENT_BACK).find(([each]) => each === key)?.[1];
}
