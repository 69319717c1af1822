import type { Values } from "trifulca";
import { defineView, element, type SetupRoom } from "trifulca/client";
import game, { type Pick, type Rules } from "./rules.ts";

const arrows = { left: ["ArrowLeft"], right: ["ArrowRight"], up: ["ArrowUp"], down: ["ArrowDown"] };
const letters = { left: ["KeyA"], right: ["KeyD"], up: ["KeyW"], down: ["KeyS"] };

/** A view's own set-up screen: sideways is each player's own, and the rest is left to the engine. */
function setup(room: SetupRoom<Values<typeof Rules.fields>, Values<typeof Pick.fields>>): HTMLElement {
  const list = element("output", "");
  const teams = element("button", "", "Teams");
  const start = element("button", "", "Start");
  teams.onclick = () => room.setOption({ teams: !room.options.teams });
  start.onclick = () => {
    for (const { seat } of room.seats) room.setReady(seat, true);
  };
  room.onChange(() => {
    list.textContent = room.seats.map(({ picks, colour }) => `${colour} ${picks.hat}`).join(", ");
  });
  room.onMenu((seat, action) => {
    if (action !== "left" && action !== "right") return false;
    room.setPick(seat, { hat: action === "left" ? "cap" : "fez" });
    return true;
  });
  return element("div", "", list, element("p", "", teams), element("p", "", start));
}

export default defineView(game, {
  controls: {
    move: { ...arrows, shared: [letters, arrows], pad: "left" },
    attack: { keys: ["KeyX"], shared: [["KeyF"], ["Period"]] },
    jump: { keys: ["KeyZ"] },
    special: { keys: ["KeyC"] },
    shield: { keys: ["KeyV"] },
    grab: { keys: ["KeyB"], help: false },
  },
  seatColours: (seat, _, { teams }) => (teams && seat > 0 ? "blue" : "red"),
  presets: [{ label: "Fancy dress", offline: true, bots: 1, botPicks: { hat: "fez" } }],
  open: ({ container }) => ({
    setup,
    logo: () => element("em", "", "Mad hats"),
    onMenu: (cue) => container.append(`${cue} `),
    draw(_, { phase }) {
      container.title = phase;
    },
  }),
});
