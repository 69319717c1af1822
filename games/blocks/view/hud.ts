import { TICKS_PER_SECOND } from "trifulca";
import { element, setText, stopwatchText } from "trifulca/client";
import { Pick } from "../rules/choices.ts";
import { Clock, Progress } from "../rules/components.ts";
import type { Level } from "../rules/level/level.ts";
import type { BlocksPlayer } from "../rules/world.ts";
import type { Actor } from "./cast.ts";
import { seatColour } from "./seat-colours.ts";
import type { BlocksScene } from "./sight.ts";
import "./hud.css";

const LEADERS = 5;

const progressOf = (scene: BlocksScene, { entity }: BlocksPlayer): { homeTick: number; score: number } =>
  scene.find(entity, Progress) ?? { homeTick: 0, score: 0 };

/** The time on the level's clock. Once it is over, that is the time of the last who came home, as in the result. */
function elapsedTicks(scene: BlocksScene): number {
  const { startTick = 0, endTick = 0 } = scene.find(scene.root, Clock) ?? {};
  if (startTick === 0) return 0;
  const lastHome = Math.max(0, ...scene.players.map((player) => progressOf(scene, player).homeTick));
  const isAllHome = scene.players.every((player) => progressOf(scene, player).homeTick > 0);
  return Math.max(0, (endTick > 0 || isAllHome ? lastHome : Math.floor(scene.time)) - startTick);
}

function raceNews(scene: BlocksScene): string {
  const { closingTick = 0, endTick = 0 } = scene.find(scene.root, Clock) ?? {};
  if (closingTick === 0 || endTick > 0) return "";
  const home = scene.players.filter((player) => progressOf(scene, player).homeTick > 0).length;
  const seconds = Math.max(0, Math.ceil((closingTick - scene.time) / TICKS_PER_SECOND));
  return `${home} of ${scene.players.length} home. The exit closes in ${seconds}`;
}

function tagNews(
  scene: BlocksScene,
  actors: readonly Actor[],
): { readonly text: string; readonly isOurs: boolean } {
  const its = actors.filter(({ isIt }) => isIt);
  const ours = its.find(({ isLocal }) => isLocal);
  if (ours && scene.localSeats.length === 1) return { text: "You are It. Tag someone!", isOurs: true };
  const it = ours ?? its[0];
  return { text: it ? `\u2068${it.name}\u2069 is It` : "", isOurs: ours !== undefined };
}

/** The level's title and clock, its opening line, and in a game of tag the scores. */
export class Hud {
  readonly root: HTMLElement;
  private readonly level: Level;
  private readonly clock = element("span", "blocks-clock");
  private readonly news = element("p", "blocks-news");
  private readonly scores = Object.assign(element("ol", "blocks-scores"), { ariaLabel: "Scores" });
  private shownScores = "";

  constructor(level: Level) {
    this.level = level;
    this.root = element(
      "div",
      `blocks-hud blocks-${level.mode}`,
      element("header", "", element("h2", "", level.title), this.clock),
      this.news,
      level.mode === "tag" && this.scores,
      element("p", "blocks-narration", level.narration),
    );
    if (level.mode === "race") this.clock.role = "timer";
    else this.news.role = "status";
  }

  update(scene: BlocksScene, actors: readonly Actor[]): void {
    if (this.level.mode === "race") {
      setText(this.clock, stopwatchText(elapsedTicks(scene)));
      setText(this.news, raceNews(scene));
    } else if (this.level.mode === "tag") {
      const { text, isOurs } = tagNews(scene, actors);
      setText(this.clock, scene.zone ?? "");
      setText(this.news, text);
      this.news.classList.toggle("blocks-it", isOurs);
      this.showScores(scene);
    }
  }

  private showScores(scene: BlocksScene): void {
    const rows = scene.players
      .map((player) => ({
        player,
        score: progressOf(scene, player).score,
        isLocal: scene.localSeats.includes(player.seat),
      }))
      .sort((a, b) => b.score - a.score || Number(b.isLocal) - Number(a.isLocal))
      .map((row, index) => ({ ...row, place: index + 1 }))
      .filter(({ place, isLocal }) => place <= LEADERS || isLocal);
    const wanted = JSON.stringify(
      rows.map(({ player, score, place }) => [player.seat, player.name, score, place]),
    );
    if (wanted === this.shownScores) return;
    this.shownScores = wanted;
    this.scores.replaceChildren(
      ...rows.map(({ player, score, place, isLocal }) => {
        const cells = [
          element("i", "", String(place)),
          element("bdi", "", player.name),
          element("b", "", String(score)),
        ];
        const row = element("li", isLocal ? "blocks-own" : "", ...cells);
        row.style.setProperty("--seat", seatColour(player.seat, scene.find(player.entity, Pick) ?? {}));
        return row;
      }),
    );
  }
}
