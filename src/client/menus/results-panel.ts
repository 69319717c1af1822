import type { RoomStatus } from "../../protocol/room-messages.ts";
import { companyOf } from "../../protocol/times.ts";
import type { Chosen } from "../../sim/choice-form.ts";
import { stopwatchText } from "../../sync/replay/time-text.ts";
import { ownTime, timeList } from "../best-times.ts";
import { buttonElement, element, setText } from "../dom.ts";
import type { Visit } from "../visit.ts";
import { headline } from "./headline.ts";
import type { Panel } from "./shell.ts";
import { statusLine } from "./widgets.ts";

const listOf = (people: readonly { readonly name: string }[]): string =>
  new Intl.ListFormat("en").format(people.map(({ name }) => name));

/** Says how the time compares with this player's best, once that is known. */
function bestLine(game: string, room: RoomStatus): HTMLElement | undefined {
  const time = ownTime(room);
  if (!time) return undefined;
  if (time.withBots) return element("p", "tf-best", "A run with computer players sets no best time.");
  const line = statusLine("tf-best");
  const company = companyOf(time);
  const how = company === "team" ? "in a team" : "alone";
  void timeList(game, time.board, company).then(({ ownTicks = time.ticks }) => {
    const isBest = time.ticks <= ownTicks;
    line.classList.toggle("tf-record", isBest);
    setText(line, isBest ? `Your best time ${how}!` : `Your best ${how} is ${stopwatchText(ownTicks)}.`);
  });
  return line;
}

export function resultsPanel(visit: Visit, first: RoomStatus): Panel {
  const { places = [], together } = first;
  const [firsts = []] = places;
  const drawn = firsts.length !== 1 && places.length <= 1;
  const winners = (together ? places.flat() : drawn ? [] : firsts).map(({ seat, name }) => {
    return { name, bot: first.seats.some((each) => each.seat === seat && each.name === name && each.bot) };
  });
  const rows = places.flatMap((tied, index) => {
    const place = places.slice(0, index).flat().length + 1;
    return tied.map(({ seat, name }) => {
      const summary = element("small", "");
      const root = element(
        "li",
        "",
        !together && element("span", "tf-place", String(place)),
        element("b", "", element("bdi", "", name)),
        summary,
      );
      root.style.setProperty("--seat", visit.colourOf(first, seat));
      return { seat, root, summary };
    });
  });
  const note = statusLine();
  const again = together ? "Play again" : "Rematch";
  // The leader may think better of a sequel while the others make up their minds.
  const rematch = buttonElement(again, () =>
    sequel ? playWith(first.options) : visit.ask({ type: "rematch" }),
  );
  const sequel = visit.parts.renderer.sequel?.(first.options);
  const playWith = (options: Chosen): void => {
    visit.ask({ type: "options", options });
    visit.ask({ type: "rematch" });
  };
  const onward = sequel && buttonElement(sequel.label, () => playWith(sequel.options));
  const toSetup = buttonElement("Set-up", () => visit.ask({ type: "setup" }));
  const toLobby = (): void => {
    visit.page.leave();
    location.assign("/");
  };
  const root = element(
    "section",
    "tf-panel tf-results",
    element("p", "tf-kicker", visit.place),
    element("h1", "", headline(winners, first)),
    bestLine(visit.parts.view.game.name, first),
    element("ol", "tf-seats", ...rows.map((row) => row.root)),
    note,
    onward,
    element(
      "div",
      "tf-row",
      rematch,
      toSetup,
      visit.invitation ? buttonElement("Lobby", toLobby) : buttonElement("Leave", () => visit.page.leave()),
    ),
  );

  const showVotes = ({ seats, yours, leader }: RoomStatus): void => {
    const others = seats.filter(({ seat, bot }) => !bot && !yours.includes(seat));
    const asked = seats.some(({ seat, wantsRematch }) => wantsRematch && yours.includes(seat));
    const differing = others.filter(({ wantsRematch }) => wantsRematch !== asked);
    const wants = `${listOf(differing)} ${differing.length === 1 ? "wants" : "want"} ${sequel ? "to play on" : together ? "to play again" : "a rematch"}.`;
    setText(note, differing.length === 0 ? "" : asked ? `Waiting for ${listOf(differing)}.` : wants);
    // A disabled button would lose the focus, and a second press would land on its neighbour.
    rematch.ariaDisabled = String(asked);
    const chooses = onward !== undefined && leader !== undefined && yours.includes(leader);
    for (const main of [onward, rematch]) main?.classList.toggle("tf-main", (main === onward) === chooses);
    if (onward) Object.assign(onward, { hidden: !chooses, ariaDisabled: String(asked) });
    setText(rematch, sequel && !chooses ? "Play on" : again);
    for (const choice of [rematch, toSetup]) choice.hidden = yours.length === 0 && others.length > 0;
  };

  let shown: RoomStatus | undefined;
  let shownTime: number | undefined;
  return {
    root,
    settleMs: 800,
    update() {
      const { scene, client, parts } = visit;
      const { room } = client.guest;
      if (room && room !== shown) showVotes(room);
      shown = room;
      // The final state comes just after the result, and brings the summaries.
      if (!scene || scene.time === shownTime) return;
      shownTime = scene.time;
      for (const { seat, summary } of rows) setText(summary, parts.renderer.summary?.(scene, seat) ?? "");
    },
  };
}
