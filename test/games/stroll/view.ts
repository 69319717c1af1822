import { defineView } from "trifulca/client";
import game from "./rules.ts";

export default defineView(game, {
  controls: { go: { keys: ["KeyG"], shared: [["KeyF"], ["KeyG"]] } },
  open({ bestTimes }) {
    Object.assign(globalThis, { bestTimes });
    return { draw() {} };
  },
});
