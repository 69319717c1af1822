import type { JSX } from "preact";

const SPEAKER = "M4 9.5v5h3.5l4.5 4v-13l-4.5 4z";
const BUBBLE = "M4 5h16v11H11l-5 4v-4H4z";
const STROKES = {
  bolt: "M13 3L5 14h6l-1 7 9-12h-7z",
  plus: "M12 5v14M5 12h14",
  robot: "M5 9h14v10H5zM12 9V5M9.5 13v1.5M14.5 13v1.5M2 13v2M22 13v2",
  eye: "M2 12q10-13 20 0-10 13-20 0M12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  play: "M8 5v14l11-7z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 6 4.5 6M17 6h4q0 6-4.5 6M12 15v5M8 20h8",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21q1-6 8-6t8 6",
  close: "M6 6l12 12M18 6L6 18",
  send: "M4 4l17 8-17 8 3-8zM7 12h6",
  sound: `${SPEAKER}M16 9q2 3 0 6M19 6q4 6 0 12`,
  silence: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  chat: BUBBLE,
  mute: `${BUBBLE}M10 8.5l4 4M14 8.5l-4 4`,
  door: "M6 21V4h12v17M3 21h18M14 12v1",
  warning: "M12 4L2.5 20h19zM12 10v4M12 17v.1",
  check: "M5 13l5 5 9-11",
  network: "M3 9q9-8 18 0M7 13.5q5-4.5 10 0M12 18v.1",
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}
