import type { JSX } from "preact";
import { COVER_TYPES } from "../../src/protocol/cover.ts";
import type { GameInfo } from "../../src/protocol/join.ts";
import { dice } from "../kit/dice.ts";

const SHAPES = [
  "M0-16L16 12h-32z",
  "M-13-13h26v26h-26z",
  "M0-14a14 14 0 1 0 .1 0z",
  "M0-18l5 13 13 5-13 5-5 13-5-13-13-5 13-5z",
] as const;
const SPOTS = [
  [34, 40],
  [84, 104],
  [88, 26],
  [28, 128],
  [236, 30],
  [290, 62],
  [240, 112],
  [296, 146],
  [196, 162],
  [120, 164],
] as const;
const RAYS = Array.from({ length: 12 }, (_, at) => at * 30);

/** A burst in colours that follow from the game's name, round its initial. */
function Poster({ name, title }: GameInfo): JSX.Element {
  const pick = dice(name);
  const hue = pick([160, 185, 232, 262, 330, 8]);
  return (
    <svg class="cover" viewBox="0 0 320 180" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <path d="M0 0h320v180H0z" fill={`hsl(${hue} 62% 36%)`} />
      {RAYS.map((degrees) => (
        <path
          key={degrees}
          d="M160 82l240-32v64z"
          transform={`rotate(${degrees} 160 82)`}
          fill={`hsl(${hue + 12} 64% 43%)`}
        />
      ))}
      {SPOTS.map(([x, y]) => (
        <path
          key={x}
          d={pick(SHAPES)}
          transform={`translate(${x} ${y}) rotate(${pick([-25, -10, 15, 35])}) scale(${pick([0.45, 0.65, 0.9])})`}
          fill={pick(["#ffc44d", "#ff6b7d", "#5cc8ff", "#fff3d9"])}
          stroke="#1b1433"
          stroke-width="3"
          stroke-linejoin="round"
        />
      ))}
      <circle cx="163" cy="87" r="45" fill="#1b1433" />
      <circle cx="160" cy="82" r="43" fill="#fff3d9" stroke="#1b1433" stroke-width="3" />
      <text
        x="157"
        y="102"
        text-anchor="middle"
        font-size="56"
        font-weight="900"
        font-style="italic"
        fill="#1b1433"
      >
        {[...title][0]?.toUpperCase()}
      </text>
    </svg>
  );
}

/** The picture that a game ships, or else one made up for it. It is decoration: put the title beside it. */
export function Cover({ game }: { game: GameInfo }): JSX.Element {
  if (!game.content.some((path) => COVER_TYPES.has(path))) return <Poster {...game} />;
  return <img class="cover" alt="" src={`/games/${game.name}/cover?version=${game.version}`} />;
}
