import type { RoomStatus } from "../../protocol/room-messages.ts";
import { button, element, setText } from "../dom.ts";
import type { Visit } from "../visit.ts";
import type { Panel } from "./shell.ts";
import { statusLine } from "./widgets.ts";

const listOf = (people: readonly { readonly name: string }[]): string =>
  new Intl.ListFormat("en").format(people.map(({ name }) => name));

export function resultsPanel(visit: Visit, first: RoomStatus): Panel {
  const { places = [] } = first;
  const [winners = []] = places;
  const rows = places.flatMap((tied, index) => {
    const place = places.slice(0, index).flat().length + 1;
    return tied.map(({ seat, name }) => {
      const summary = element("small", "");
      const root = element(
        "li",
        "",
        element("span", "tf-place", String(place)),
        element("b", "", element("bdi", "", name)),
        summary,
      );
      root.style.setProperty("--seat", visit.colourOf(first, seat));
      return { seat, root, summary };
    });
  });
  const drawn = winners.length !== 1 && places.length <= 1;
  const note = statusLine();
  const rematch = button("Rematch", () => visit.ask({ type: "rematch" }), "tf-main");
  const toSetup = button("Set-up", () => visit.ask({ type: "setup" }));
  const toLobby = (): void => {
    visit.page.leave();
    location.assign("/");
  };
  const root = element(
    "section",
    "tf-panel tf-results",
    element("p", "tf-kicker", visit.place),
    element("h1", "", drawn ? "A draw" : `${listOf(winners)} ${winners.length === 1 ? "wins" : "win"}`),
    element("ol", "tf-seats", ...rows.map((row) => row.root)),
    note,
    element(
      "div",
      "tf-row",
      rematch,
      toSetup,
      visit.invitation ? button("Lobby", toLobby) : button("Leave", () => visit.page.leave()),
    ),
  );

  const showVotes = ({ seats, yours }: RoomStatus): void => {
    const others = seats.filter(({ seat, bot }) => !bot && !yours.includes(seat));
    const asked = seats.some(({ seat, wantsRematch }) => wantsRematch && yours.includes(seat));
    const differing = others.filter(({ wantsRematch }) => wantsRematch !== asked);
    const wants = `${listOf(differing)} ${differing.length === 1 ? "wants" : "want"} a rematch.`;
    setText(note, differing.length === 0 ? "" : asked ? `Waiting for ${listOf(differing)}.` : wants);
    // A disabled button would lose the focus, and a second press would land on its neighbour.
    rematch.ariaDisabled = String(asked);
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
