/** Tells those who are not looking what happens: by a chime, by words for a screen reader, and in the tab's title. */
import { keep, kept } from "../../src/client/storage.ts";
import type { Named } from "../../src/protocol/lobby.ts";
import { titleOf } from "../games/catalogue.ts";
import { Cell } from "../kit/cell.ts";
import { notify } from "../kit/notices.tsx";
import { unanswered } from "../router.tsx";
import { picture } from "./lobby.ts";
import { muted } from "./muting.ts";

/** With more people than this, comings, goings and chat would be a din, so they are only shown. */
export const CROWD = 20;
const QUIET_BETWEEN_MS = 4000;
const CHIMES_HZ = { came: [523, 784], went: [523, 392], invited: [659, 784, 1047] };

export const chimes = new Cell(kept("localStorage", "chimes") === true);
let audio: AudioContext | undefined;

function chime(kind: keyof typeof CHIMES_HZ): void {
  // Notes that a browser holds back until the first click would all sound then.
  if (!chimes.value || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  for (const [index, frequency] of CHIMES_HZ[kind].entries()) {
    const at = audio.currentTime + index * 0.11;
    const note = new OscillatorNode(audio, { frequency });
    const level = new GainNode(audio, { gain: 0 });
    level.gain.setTargetAtTime(0.07, at, 0.004).setTargetAtTime(0, at + 0.03, 0.08);
    note.connect(level).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.7);
  }
}

export function setChimes(on: boolean): void {
  chimes.value = on;
  keep("localStorage", "chimes", on);
  chime("came");
}

const isHeard = ({ name }: Named): boolean => !muted.value.includes(name);

export function giveCues(): void {
  let quietUntilMs = 0;
  picture.traffic.watch(() => {
    const { came, went } = picture.traffic.value;
    const person = came.find(isHeard) ?? went.find(isHeard);
    if (!person || Date.now() < quietUntilMs || (picture.people.value?.size ?? 0) > CROWD) return;
    quietUntilMs = Date.now() + QUIET_BETWEEN_MS;
    chime(came.includes(person) ? "came" : "went");
    notify("spoken", `${person.name} ${came.includes(person) ? "is here" : "has gone"}.`);
  });

  let told = new Set<string>();
  picture.yours.watch(() => {
    const { received } = picture.yours.value;
    const fresh = received.find(({ id, from }) => !told.has(id) && isHeard(from));
    told = new Set(received.map(({ id }) => id));
    unanswered.value = received.filter(({ from, state }) => state === "open" && isHeard(from)).length;
    if (!fresh) return;
    chime("invited");
    notify(
      "spoken",
      `${fresh.from.name} invites you to ${titleOf(fresh.game)}. Answer under Invitations, at the top of the page.`,
    );
  });
}
